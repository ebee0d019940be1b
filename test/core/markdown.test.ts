import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { parseComment } from "../../src/core/rules/commands/parser.js";
import { blocksOf, code, fenced, proseOf } from "../../src/core/text/markdown.js";
import { sanitizeCommitMessage, sanitizeMarkdown } from "../../src/core/text/sanitize.js";

const reader = new MarkdownIt({ html: true });
const tokensOf = (text) => reader.parse(text, {}).flatMap((token) => token.children ?? [token]);
const textOf = (...pieces) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 14, size: "max" }).map((parts) => parts.join(""));
const seeded = { seed: 1, numRuns: 2000 };
const GAP = "\u200B";

test("blocks are told apart by kind and line", () => {
  expect(blocksOf("one\n\n> two\n\n~~~\nthree\n~~~\n    four\n\n- five\n\nsix\n---")).toMatchObject([
    { kind: "paragraph", start: 0, end: 1 },
    { kind: "other", start: 2 },
    { kind: "code", start: 4, end: 7 },
    { kind: "code", start: 7 },
    { kind: "list", start: 9 },
    { kind: "paragraph", start: 11 },
  ]);
});

test("no text closes its fence", () => {
  const property = fc.property(textOf("`", "```", "~~~", "\n", " ", "a"), (text) => {
    expect(tokensOf(fenced(text, "text"))).toMatchObject([{ type: "fence", content: `${text}\n` }]);
  });
  fc.assert(property, seeded);
});

test("no text closes its span", () => {
  const property = fc.property(textOf("`", "``", "\n", "*", "a"), (text) => {
    const tokens = reader.parseInline(code(`${text}z`), {})[0].children;
    expect(tokens).toMatchObject([{ type: "code_inline", content: `${text}z`.replace(/\n+/g, " ") }]);
  });
  fc.assert(property, seeded);
});

test("prose is what is neither code nor a comment", () => {
  expect(proseOf("- a `b` <!-- c --> \\<!-- [d](e)\n\n      f").replace(/\s+/g, " ").trim()).toBe("a . . <!-- d .");
});

describe("sanitizeMarkdown", () => {
  test.each([
    ["Ask @maintainer or @acme/team", `Ask @${GAP}maintainer or @${GAP}acme/team`],
    ["&#64;maintainer", `&#64;${GAP}maintainer`],
    ["Fixes #12", "Fixes issue #12"],
    ["CLOSED: acme/widgets#3", "CLOSED issue: acme/widgets#3"],
    ["resolves https://github.com/a/b/issues/3", "resolves issue https://github.com/a/b/issues/3"],
    ["Done.\r\n  /Kanban accept", `Done.\n  /${GAP}Kanban accept`],
    ["<!-- hidden -->", "&lt;!-- hidden -->"],
    ["fi&#120;es <b>\\#1</b>", "fi&#120;es issue <b>\\#1</b>"],
    [
      "<details>\n<summary>Log</summary>\n```\n@a <T>",
      "<details>\n<summary>Log</summary>\n\n```\n@a <T>\n```\n\n</details>",
    ],
    ["H<sub>2 and List<B></i>", "H<sub>2 and List&lt;B>&lt;/i></sub>"],
    ['<b title="x">a</b>', '&lt;b title="x">a&lt;/b>'],
    ["[//]: # (hidden)", "\\[//]: # (hidden)"],
    ['a\u{E0041} ![hidden](b "hidden")', "a ![](b)"],
    ["| a |\n| - |\n| b | c |", "| a |\n| - |\n| b \\| c |"],
    ["https://example.com/@a/b`@c`", "https://example.com/%40a/b `@c`"],
    ["- ```\n  @a", "- ```\n  @a\n  ```"],
    ["````js\nlet a", "````js\nlet a\n````"],
  ])("rewrites %j", (text, safe) => {
    expect(sanitizeMarkdown(text)).toBe(safe);
  });

  test.each([
    "Mail a@example.com",
    "Use `@scope/pkg` and `Map<K>`",
    "```ts\n@Input() a: Set<B>\n```",
    "See #12",
    "a < b<br><kbd>C</kbd>",
    "[a](https://example.com/@b)",
    "",
  ])("leaves %j alone", (text) => {
    expect(sanitizeMarkdown(text)).toBe(text);
  });

  test("leaves no mention, unpaired or harmful HTML or command outside code, and swallows nothing after it", () => {
    const marks = ["`", "``", "```", "~~~", "\n", "\n\n", " ", "    ", "> ", "- ", "\\", "|", "[", "](x)"];
    const text = textOf(
      ...marks,
      " @reader",
      "&#64;reader",
      "<b>",
      "</b>",
      "<details>",
      "<a b>",
      "<!--",
      "/kanban accept",
    );
    const property = fc.property(text, (written) => {
      const safe = sanitizeMarkdown(written);
      const tokens = tokensOf(`${safe}\n\nfooter`);
      const html = tokens.flatMap(({ type, content }) => (type.startsWith("html") ? [content] : [])).join("");
      expect(html.replace(/<\/?(?:b|details)>/g, "")).not.toMatch(/<|(?<!\w)@reader/);
      for (const tag of ["b", "details"]) expect(html.split(`<${tag}>`).length).toBe(html.split(`</${tag}>`).length);
      for (const { type, content } of tokens) if (type === "text") expect(content).not.toMatch(/(?<!\w)@reader/);
      expect(parseComment(safe).commands).toEqual([]);
      expect(tokens.at(-2)).toMatchObject({ type: "text", content: "footer" });
    });
    fc.assert(property, seeded);
  });

  test("a commit message closes nothing and pings nobody, and keeps its angle brackets", () => {
    expect(sanitizeCommitMessage("Fix #4 in Set<T> for @reader")).toBe(`Fix issue #4 in Set<T> for @${GAP}reader`);
  });
});
