import { expect, test } from "vitest";
import { asLesson, lessonsIn, withLesson } from "../../src/core/text/lessons-file.js";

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
