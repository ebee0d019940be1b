import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { MANUAL } from "./support/manual.js";
import { api } from "./support/reference/api.js";
import { commands } from "./support/reference/commands.js";
import { holds } from "./support/reference/holds.js";
import { lanes } from "./support/reference/lanes.js";
import { messages } from "./support/reference/messages.js";
import { settings } from "./support/reference/settings.js";

const read = (path) => readFileSync(path, "utf8");
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true }).flatMap((name) => (name.endsWith(ending) ? join(folder, name) : []));
const sourceOf = (...folders) =>
  folders
    .flatMap((folder) => filesIn(folder, ".ts"))
    .map(read)
    .join("\n");
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
const sorted = (names) => [...new Set(names)].sort();
const blocksOf = (page) => new MarkdownIt().parse(read(page), {});

const PAGES = [...MANUAL, "CHANGELOG.md", ...filesIn("docs/reference", ".md")];

function linksOf(page) {
  const inline = blocksOf(page).flatMap(({ children }) => children ?? []);
  const targets = inline.flatMap((token) => token.attrGet("href") ?? token.attrGet("src") ?? []);
  return targets.filter((target) => !URL.canParse(target));
}

/** As GitHub makes them. */
function anchorsOf(page) {
  return blocksOf(page)
    .filter((_block, index, blocks) => blocks[index - 1]?.type === "heading_open")
    .map(({ children }) => children.map(({ content }) => content).join(""))
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\p{L}\p{N}_ -]/gu, "")
        .replaceAll(" ", "-"),
    );
}

/** The names in the first column of every table whose header starts with `header`. */
function namesUnder(page, ...headers) {
  const tables = read(page)
    .split("\n\n")
    .filter((block) => headers.some((header) => block.startsWith(`| ${header} |`)));
  const cells = tables.flatMap((table) => captures(table, /^\| (.*?) \|/gm).slice(2));
  return sorted(cells.flatMap((cell) => captures(cell, /`(.+?)`/g)));
}

test.each(PAGES)("every relative link in %s leads to a file, and to a heading if it names one", (page) => {
  const broken = linksOf(page).filter((link) => {
    const [path, anchor] = link.split("#").map(decodeURIComponent);
    const file = path ? join(dirname(page), path) : page;
    return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
  });
  expect(broken).toEqual([]);
});

test("the README leads to every page", () => {
  expect(linksOf("README.md")).toEqual(expect.arrayContaining(filesIn("docs", ".md")));
});

test(".env.example has the variables that the server reads", () => {
  const variables = sorted(captures(sourceOf("src/config", "src/server"), /[vV]ariable\(\w+, "(\w+)"/g));
  expect(variables).toContain("PORT");
  expect(sorted(captures(read(".env.example"), /^(?:# )?(\w+)=/gm))).toEqual(variables);
});

test.each(Object.entries({ api, commands, holds, lanes, messages, settings }))(
  "reference/%s.md is as `npm run docs` makes it",
  async (name, make) => expect(await make()).toMatchFileSnapshot(`../docs/reference/${name}.md`),
);

test("CONTRIBUTING.md has the parts of src", () => {
  const parts = readdirSync("src", { withFileTypes: true }).map(
    (entry) => entry.name + (entry.isDirectory() ? "/" : ""),
  );
  expect(namesUnder("CONTRIBUTING.md", "In `src/`")).toEqual(sorted(parts));
});

test("the manual has at most 13,000 words beside the reference", () => {
  expect(MANUAL.map(read).join("\n").match(/\S+/g).length).toBeLessThanOrEqual(13_000);
});
