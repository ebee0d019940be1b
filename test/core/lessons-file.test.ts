import { expect, test } from "vitest";
import { asLesson, lessonsIn, withLesson } from "../../src/core/text/lessons-file.js";
import { mergeLessons } from "../../src/core/text/lessons-merge.js";

test.each([
  ["plain lines", "Add tests.\nBe brief.", ["Add tests.", "Be brief."]],
  [
    "a wrapped item",
    "- Never log a\n  password. ([source](https://a/b))\n- Be brief.",
    ["Never log a password.", "Be brief."],
  ],
  [
    "a nested list",
    "1. Never log:\n   - passwords\n   - keys\n2. Be brief.",
    ["Never log: - passwords - keys", "Be brief."],
  ],
  ["code in an item", "- Run\n  ```\n  # first\n  npm ci\n  ```", ["Run ``` # first npm ci ```"]],
  ["rules and empty items", "Lessons\n=======\n\n- [ ] Add\u00a0tests.\n-\n\n---\n", ["Add tests."]],
  ["front matter", "---\ntitle: Ours\n---\n# Lessons\n\n- Add tests.", ["Add tests."]],
  [
    "sections",
    "# Lessons\n## Never\n- log keys\n## Python\n### Always:\n- use black",
    ["Never: log keys", "Python: Always: use black"],
  ],
  ["one section and no title", "## Never\n- log keys", ["Never: log keys"]],
  ["sections and no title", "# Always\n- test\n# Never\n- log keys", ["Always: test", "Never: log keys"]],
])("a file with %s is read as it was meant", (_, file, lessons) => expect(lessonsIn(file)).toEqual(lessons));

test.each([
  "",
  "# Lessons",
  "Add tests.",
  "1. Add tests.\r\n\r\n",
  "- Add tests.\n<!-- left open",
  "- Add tests.\n\n```\nleft open",
  "---\ntitle: Ours\n---",
  "# Lessons\n\n- Add tests.\n\n## Never\n\n- log keys\n",
  "# Always\n- test\n# Never\n- log keys",
  "## Never\n- log keys\n## Always\n- test",
])("a lesson that is added to %j counts as it is worded, once, and changes no other", (file) => {
  const changed = withLesson(file, "Be brief.", "https://a/b");
  expect(lessonsIn(changed).sort()).toEqual([...lessonsIn(file), "Be brief."].sort());
  expect(withLesson(changed, "be brief", null)).toBeNull();
});

test("a proposal loses its list mark, and one with no word is blank", () => {
  expect(["- Be\nbrief.", "-", "…"].map(asLesson)).toEqual(["Be brief.", "", ""]);
});

test.for([
  [
    "a heading on the base",
    "- a\n- b\n",
    "- a\n- b\n- c\n",
    "- a\n## Never\n- b\n## Always\n",
    "- a\n## Never\n- b\n- c\n## Always\n",
    ["a", "c", "Never: b"],
  ],
  [
    "a deletion under one of two headings",
    "## X\n- a\n## Y\n- a\n",
    "## X\n## Y\n- a\n",
    "- b\n## X\n- a\n## Y\n- a\n",
    null,
    ["b", "Y: a"],
  ],
  ["a section on the branch", "- a\n", "- a\n## Never\n- c\n", "- a\n- b\n", null, ["a", "b", "Never: c"]],
])("a merge with %s keeps each lesson where it was written", ([, fork, branch, base, joined, lessons]) => {
  expect(lessonsIn(mergeLessons({ fork, branch, base, joined }))).toEqual(lessons);
});

test("a lesson that stands under a heading is there already", () => {
  expect(withLesson("# Lessons\n## Style\n- Wrap at 80.\n", "wrap at 80", null)).toBeNull();
});
