import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { KNOWN_REASONS } from "../src/core/holds/table.js";
import { LANES } from "../src/core/model.js";
import { withReference } from "./support/reference.js";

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

const PAGES = ["README.md", "CHANGELOG.md", ...filesIn("docs", ".md")];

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

test("the reference and .env.example have the variables that the server reads", () => {
  const variables = sorted(captures(sourceOf("src/config", "src/server"), /[vV]ariable\(\w+, "(\w+)"/g));
  expect(variables).toContain("PORT");
  expect(namesUnder("docs/configuration.md", "variable")).toEqual(variables);
  expect(sorted(captures(read(".env.example"), /^(?:# )?(\w+)=/gm))).toEqual(variables);
});

test("the reference has the holds that the board gives", () => {
  expect(namesUnder("docs/guard.md", "Reason")).toEqual(sorted(KNOWN_REASONS));
});

// `npx vitest run test/docs.test.ts -u` writes them anew.
test.each(["actions", "api", "cli", "commands", "lanes"])("%s.md shows the core's tables as they are", async (name) => {
  const page = read(`docs/${name}.md`);
  expect(page).toContain("<!-- generated: ");
  await expect(withReference(page)).toMatchFileSnapshot(`../docs/${name}.md`);
});

test("the reference has the lanes and the kinds of event", () => {
  expect(namesUnder("docs/lanes.md", "Lane")).toEqual(sorted(LANES));
  const [, union] = read("src/core/model.ts").match(/type EventKind =([^;]+)/);
  expect(namesUnder("docs/api.md", "`kind`")).toEqual(sorted(captures(union, /"(\w+)"/g)));
});

test("the page on the code has the parts of src", () => {
  const partsOf = (folder) =>
    readdirSync(join("src", folder), { withFileTypes: true }).map(
      (entry) => `${folder}${entry.name}${entry.isDirectory() ? "/" : ""}`,
    );
  const subfolders = ["core/", "github/", "runner/", "api/", "server/"]
    .flatMap(partsOf)
    .filter((name) => name.endsWith("/"));
  expect(namesUnder("docs/development.md", "In `src/`", "Subfolder")).toEqual(sorted([...partsOf(""), ...subfolders]));
});

test("the architecture page is under 1,000 words", () => {
  expect(read("docs/architecture.md").match(/\S+/g).length).toBeLessThan(1000);
});
