import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, test } from "vitest";
import { sanitizeMarkdown } from "../../src/core/text/sanitize.js";
import { plainTitle, visibleText } from "../../src/core/text/visible.js";

describe("an issue's visible text", () => {
  test.each([
    ["Do it.\n\n<div><!--\n\nleak\n\n```\nleak\n```", "Do it.\n\n<div>"],
    ["<div title='\n\nleak\n\n<p '>Do it.", "<div>Do it."],
    ["Do it.[^1]\n\n[^1]: Soon.\n[^2]: leak it\n\n    leak", "Do it.[^1]\n\n[^1]: Soon."],
    ["| a |\n| - |\n| b | leak |", "| a |\n| - |\n| b |"],
    ["Do it.\n\n<!-- leak | leak\n-|-", "Do it."],
    ["> Do it.\n[^1]: leak it", "> Do it."],
    ["a\n:-\nb | leak", "a\n:-\nb |"],
    ["```js leak\na\n```", "```js\na\n```"],
    ["Do it.&#xE0041;[](https://example.com/leak)", "Do it."],
    ["![leak] [a][leak it]\n\n[leak]: /b\n[leak it]: /c", "![](/b) [a](/c)"],
    ["https://example.com/` <!-- leak --> `", "https://example.com/`  `"],
    ["Do it.<!-- and leak -->", "Do it."],
    ["Do it.\r\n\r\n<!--\r\n\r\n```\r\nleak\r\n```\r\n-->", "Do it."],
    ["Do it.\n\n<!-- never closed\n\nleak", "Do it."],
    ["Do\u200B it\u{E0041}\u{E0042}.\u202E", "Do it."],
    ["Do it.\n\n[//]: # (leak)\n[unused]: https://example.com/leak", "Do it."],
    ["See [spec].\n\n[spec]: https://example.com/spec 'leak'", "See [spec].\n\n[spec]: https://example.com/spec"],
    ["- one <!-- leak\n  more --> two", "- one  two"],
    ['Do it. ![leak](https://example.com/a.png "leak")', "Do it. ![](https://example.com/a.png)"],
    [
      '<p title="leak">Do it.</p> <img alt="leak" src="https://example.com/a.png">',
      '<p>Do it.</p> <img src="https://example.com/a.png">',
    ],
  ])("%j is %j", (text, shown) => expect(visibleText(text)).toBe(shown));

  test.each([
    "```html\n<!-- shown -->\n```",
    "Keep `<!-- shown -->` here.",
    "👩‍💻 ❤️ می‌خواهم",
    "[Bug]: 保存できない\n\nSteps",
    "1️⃣ 🏳️‍🌈 \u{1F3F4}\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}",
    "    <a b='c'>",
    "An open <!-- is text.",
    "[0m log\n".repeat(200).trim(),
    "Use Map<string, number> if a < b.",
  ])("%j is shown as it is", (text) => expect(visibleText(text)).toBe(text));
});

test.each(["🐛🐛", "[Bug]: 保存ボタンを押すと画面が固まる", '<input type="email"> loses focus'])(
  "the title %j stays whole",
  (title) => expect(plainTitle(`\u200B${title}\r\n\u{E0041}now`)).toBe(`${title} now`),
);

test("what is nested past the limit is left out on the way in, and fenced on the way out", () => {
  const text = `Do it.\n\n${"> ".repeat(200)}<!-- leak --> @reader`;
  expect(visibleText(text)).toMatch(/^Do it\.\n\n\(Left out[^<]*$/);
  expect(sanitizeMarkdown(text)).toBe(`\`\`\`text\n${text}\n\`\`\``);
});

describe("in any nesting", () => {
  const seeded = { seed: 17, numRuns: 150 };
  const reader = new MarkdownIt({ html: true });
  const codeOf = (text) =>
    reader
      .parse(text, {})
      .flatMap((token) => token.children ?? [token])
      .filter(({ type }) => /^(?:code_|fence)/.test(type))
      .map(({ content }) => content);
  const under = (first, rest) => (text) => first + text.replaceAll("\n", `\n${rest}`);
  const nesting = fc.array(
    fc.constantFrom(
      under("> ", "> "),
      under("1. Step\n\n   ", "   "),
      under("- [ ] Task\n\n  ", "  "),
      under("- Item\n\n\t", "\t"),
      (text) => `<details>\n<summary>More</summary>\n\n${text}\n\n</details>`,
    ),
    { maxLength: 4 },
  );
  const nested = (block) =>
    fc.tuple(block, nesting).map(([text, all]) => all.reduce((inner, wrap) => wrap(inner), text));
  const inBlock = (inline) =>
    fc
      .tuple(inline, fc.constantFrom("See $ now", "## A $ #", "| a | b |\n| - | - |\n| \\| | $ |", "**$**", "a\n  $"))
      .map(([text, block]) => block.replace("$", () => text));
  const pieces = [
    "@Override",
    "List<String>",
    '<a b="c">',
    "<!-- d -->",
    "Fixes #1",
    '![e](f "g")',
    "&#8203;",
    "🐛",
    "\\",
  ];
  const line = fc
    .array(fc.constantFrom(...pieces, "/kanban accept", "[h]: i"), { minLength: 1 })
    .map((all) => all.join(" "));
  const code = fc.oneof(
    inBlock(line.map((text) => `\`${text}\``)),
    inBlock(line.map((text) => `\`\`${text} \` z\`\``)),
    line.map((text) => `\`\`\`js\n${text}\n\n  ${text}\n\`\`\``),
    line.map((text) => `Run:\n\n      ${text}`),
  );
  const hidden = fc.oneof(
    inBlock(
      fc.constantFrom("<!-- LEAK -->x", '<b title="> LEAK">x</b>', "![LEAK `a`](x)", "[x](y 'LEAK')", "<?LEAK?>x"),
    ),
    fc.constantFrom(
      "<!--\n\nLEAK\n-->",
      "<p\nLEAK>x</p>",
      "[a]: /LEAK",
      "[b]\n\n[b]:\n/c\n(LEAK)",
      "[x](y\n'a\nLEAK')",
    ),
  );
  const textOf = (block) =>
    fc.array(nested(block), { minLength: 1, maxLength: 4 }).map((all) => all.join("\n\nThen\n\n"));

  test("code passes unchanged both ways", () => {
    const property = fc.property(textOf(code), (text) => {
      expect(codeOf(text)).not.toEqual([]);
      expect(visibleText(text)).toBe(text);
      expect(sanitizeMarkdown(text)).toBe(text);
    });
    fc.assert(property, seeded);
  });

  test("nothing hidden passes in, and the code beside it is kept", () => {
    const property = fc.property(textOf(code), textOf(hidden), (kept, hiding) => {
      const text = `${kept}\n\nThen\u{E0041}\n\n${hiding}`;
      // Tabs can make code of anything, and code is shown.
      fc.pre(!codeOf(text).join().includes("LEAK"));
      expect(visibleText(text)).not.toMatch(/LEAK|\u{E0041}/u);
      expect(visibleText(text).slice(0, kept.length)).toBe(kept);
      expect(sanitizeMarkdown(text).slice(0, kept.length)).toBe(kept);
    });
    fc.assert(property, seeded);
  });
});
