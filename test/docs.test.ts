import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { LANES } from "../src/core/model.js";
import { KNOWN_REASONS } from "../src/core/reasons.js";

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
  const core = sourceOf("src/core");
  const given = captures(core, /(?:\breason: |\bhold\(|blockCard\(.*kind: )("[a-z_]+"|[A-Z_]+\b)/g);
  const reasons = given.map((name) => (name.startsWith('"') ? name : core.match(`const ${name} = (".+")`)[1]));
  // The kinds of a block that names none: a person's, and an agent's.
  const all = [...reasons.map((reason) => JSON.parse(reason)), "manual", "needs_input"];
  expect(namesUnder("docs/guard.md", "Reason")).toEqual(sorted(all));
  expect(sorted(KNOWN_REASONS)).toEqual(sorted(all));
});

test("the reference has the lanes and the kinds of event", () => {
  expect(namesUnder("docs/lanes.md", "Lane")).toEqual(sorted(LANES));
  const [, union] = read("src/core/model.ts").match(/type EventKind =([^;]+)/);
  expect(namesUnder("docs/api.md", "`kind`")).toEqual(sorted(captures(union, /"(\w+)"/g)));
});

test("the architecture page has the parts of src", () => {
  const partsOf = (folder) =>
    readdirSync(join("src", folder), { withFileTypes: true }).map(
      (entry) => `${folder}${entry.name}${entry.isDirectory() ? "/" : ""}`,
    );
  const subfolders = ["core/", "github/", "runner/", "api/", "server/"]
    .flatMap(partsOf)
    .filter((name) => name.endsWith("/"));
  expect(namesUnder("docs/architecture.md", "In `src/`", "Subfolder")).toEqual(sorted([...partsOf(""), ...subfolders]));
});
