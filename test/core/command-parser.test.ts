import fc from "fast-check";
import { expect, test } from "vitest";
import { COMMENT_WORDS } from "../../src/core/rules/commands/comment-words.js";
import { parseComment } from "../../src/core/rules/commands/parser.js";
import { fenced } from "../../src/core/text/markdown.js";

const names = (text) => parseComment(text).commands.map(({ name }) => name);

test.each([
  "/kanban pause",
  "\uFEFF  /KANBAN   Pause  \r\n",
  "/kanban\u00A0pause",
  "/kanban pause.",
  "Wait.\r\n/kanban pause",
])("%j is a command", (text) => expect(names(text)).toEqual(["pause"]));

test.each([
  "Try /kanban pause",
  "`/kanban pause`",
  "`a\n/kanban pause\n`",
  "```\n/kanban pause\n```",
  "~~~\n/kanban pause",
  "Like so:\n\n    /kanban pause",
  "> /kanban pause",
  "> They said\n/kanban pause",
  "<!--\n/kanban pause\n-->",
  "/kanban/board is the path",
  "/kernel panics",
])("%j is not", (text) => expect(parseComment(text)).toEqual({ commands: [], rest: text }));

test("a command straight under a list still starts its line", () => {
  expect(parseComment("- one\n- two\n/kanban retry")).toEqual({
    commands: [{ name: "retry", argument: "" }],
    rest: "- one\n- two",
  });
});

test("a text runs on to the next command, code and all", () => {
  expect(
    parseComment("First.\n/kanban revise Use this:\n```\n/kanban cancel\n```\n/kanban assign editor\nLast."),
  ).toEqual({
    commands: [
      { name: "revise", argument: "Use this:\n```\n/kanban cancel\n```" },
      { name: "assign", argument: "editor" },
    ],
    rest: "First.\nLast.",
  });
});

test.each([
  ["/kanban resmue", "/kanban resume"],
  ["/kanbn pause", "/kanban pause"],
  ["/kanbounce status", "/kanban status"],
  ["/kanban constructor", "/kanban help"],
])("%j gets a hint of %j", (text, hint) => {
  expect(parseComment(text).commands).toEqual([{ name: null, hint: expect.stringContaining(hint) }]);
});

test("whatever is fenced or quoted holds no command, and line ends change nothing", () => {
  const line = fc.oneof(
    fc.constantFrom(...COMMENT_WORDS.keys()).map((name) => `/kanban ${name} x`),
    fc.constantFrom("", "```", "`", "- a", "> b", "<div>", "    c"),
    fc.string(),
  );
  const property = fc.property(fc.array(line, { maxLength: 9 }), (lines) => {
    expect(names(fenced(lines.join("\n")))).toEqual([]);
    expect(names(lines.map((each) => `> ${each}`).join("\n"))).toEqual([]);
    expect(parseComment(lines.join("\r\n"))).toEqual(parseComment(lines.join("\n")));
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});
