import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { closedIssues } from "../../src/core/text/closing.js";
import { withoutMailTail } from "../../src/core/text/mail.js";
import { blocksOf } from "../../src/core/text/markdown.js";
import { findPullUrls } from "../../src/core/text/pull-urls.js";
import { visibleText } from "../../src/core/text/visible.js";
import { readResult } from "../../src/runner/agent/result.js";
import { tempFolder } from "../support/board.js";

const SEEDED = { seed: 5, numRuns: 200 };
const textOf = (pieces, more) =>
  fc.array(fc.constantFrom(...pieces), { maxLength: 30, ...more }).map((all) => all.join(""));
const noise = textOf(["[", "`", "> ", "- ", "<a ", "@", "fixes ", " ", "https://", "](", "\n", "On x wrote:", "word"]);
const number = fc.integer({ min: 1, max: 1_000_000 });

test("a pull request's URL is found once, in any case and among any text", () => {
  const property = fc.property(noise, noise, number, (before, after, n) => {
    const url = `https://github.com/acme/widgets/pull/${n}`;
    const found = findPullUrls(`${before} ${url}/files ${after} (${url.toUpperCase()})`);
    expect(found).toEqual([{ host: "github.com", repo: "acme/widgets", number: n, url }]);
  });
  fc.assert(property, SEEDED);
});

test("a closing keyword counts for its own repository only, and not in code", () => {
  const property = fc.property(noise, number, number, (around, ours, theirs) => {
    const text = `${around} Fixes #${ours} ${around} closes a/b#${theirs}`;
    const page = new MarkdownIt({ html: true }).render(text).replace(/<code.*?<\/code>/gs, "");
    expect(closedIssues(text, "acme/widgets")).toEqual(page.includes(`Fixes #${ours}`) ? [ours] : []);
  });
  fc.assert(property, SEEDED);
});

test("a mail's quoted tail goes, whatever it quotes", () => {
  const property = fc.property(noise, (old) => {
    const quoted = old.replace(/^/gm, "> ");
    expect(withoutMailTail(`Rename it.\n\nOn Monday, a teammate wrote:\n> Done.\n${quoted}`)).toBe("Rename it.");
  });
  fc.assert(property, SEEDED);
});

test("an HTML comment is never visible, whatever is in it or follows it", () => {
  const property = fc.property(noise, noise, (inside, after) => {
    expect(visibleText(`Hello.\n\n<!-- ${inside} HIDDEN -->\n\n${after}`)).not.toContain("HIDDEN");
  });
  fc.assert(property, SEEDED);
});

test("long quotes have the bounds that markdown-it gives them", () => {
  const lines = ["> a\n", "> # a\n", "b\n", "> > c\n", "> - d\n", "```\n", ">\n"];
  const property = fc.property(textOf(lines, { minLength: 40, maxLength: 200 }), (body) => {
    const text = "> a\nb\n".repeat(40) + body;
    const tokens = new MarkdownIt({ html: true }).parse(text, {}).filter(({ level, map }) => level === 0 && map);
    expect(blocksOf(text).map(({ start, end }) => [start, end])).toEqual(tokens.map(({ map }) => map));
  });
  fc.assert(property, SEEDED);
});

test("a text that is too long is cut, and the result still counts", async () => {
  const path = join(tempFolder(), "result.json");
  const [long, cut] = ["x".repeat(200_000), `${"x".repeat(65_535)}…`];
  const resultWith = (body) => ({ summary: body, verdict: "approve", findings: [{ body }], pr: { body } });
  writeFileSync(path, JSON.stringify(resultWith(long)));
  expect(await readResult(path)).toEqual({ result: resultWith(cut), dropped: [] });
});

test("a result reads back as it was written, and any other JSON is a result or a named error", async () => {
  const path = join(tempFolder(), "result.json");
  const prose = fc.string({ unit: "grapheme" });
  const replies = fc.array(
    fc.record({ feedback: fc.nat(), outcome: fc.constantFrom("fixed", "declined"), body: prose }),
  );
  const property = fc.asyncProperty(prose, replies, fc.json(), async (summary, given, other) => {
    writeFileSync(path, `\uFEFF${JSON.stringify({ summary, replies: given, verdict: null })}\r\n`);
    expect(await readResult(path)).toEqual({ result: { summary, replies: given }, dropped: [] });
    writeFileSync(path, other);
    await readResult(path).catch((error) => expect(error.message).toMatch(/^The result file is not a JSON object/));
  });
  await fc.assert(property, SEEDED);
});
