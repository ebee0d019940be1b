/** Edits as unified diffs, in bounded time. */

import { structuredPatch } from "diff";
import { amountOf, textAt, valueAt } from "../tools/json.js";
import { firstText, inCheckout, listAt, pathIn } from "./parts.js";

const LONGEST_PATCH = 100_000;
/** The time to compare two texts grows with the changed lines. Past this many, one is shown to replace the other. */
const MOST_CHANGED_LINES = 300;
const LONGEST_COMPARED = 500_000;

const linesOf = (text: string): string[] => (text === "" ? [] : text.replace(/\n$/, "").split("\n"));
const marked = (mark: string, text: string): string[] => linesOf(text).map((line) => mark + line);

export function filePatch(path: string, lines: string[]): string {
  const name = inCheckout(path).replace(/[\r\n\t]/g, " ");
  return lines.length > 0 ? `--- a/${name}\n+++ b/${name}\n${lines.join("\n")}\n` : "";
}

/** The patches as one. Null if there is no change in them. */
export function joined(patches: string[]): string | null {
  const whole = patches.join("");
  if (whole.length <= LONGEST_PATCH) return whole || null;
  return `${whole.slice(0, whole.lastIndexOf("\n", LONGEST_PATCH) + 1)}\\ The rest is left out; the raw log has it\n`;
}

/** Hunks in the form of the `diff` package, which Claude Code prints too. */
export function hunkLines(hunks: unknown[]): string[] {
  const side = (hunk: unknown, name: string): string =>
    `${amountOf(hunk, `${name}Start`) ?? 0},${amountOf(hunk, `${name}Lines`) ?? 0}`;
  return hunks.flatMap((hunk) => [
    `@@ -${side(hunk, "old")} +${side(hunk, "new")} @@`,
    ...listAt(hunk, "lines").filter((line) => typeof line === "string"),
  ]);
}

/** The hunks of one file's diff, without its headers. */
export const hunksIn = (diff: string): string[] => linesOf(diff.slice(Math.max(diff.search(/^@@/m), 0)));

export function wholeFile(mark: "+" | "-", text: string): string[] {
  const lines = marked(mark, text);
  if (lines.length === 0) return [];
  return [mark === "+" ? `@@ -0,0 +1,${lines.length} @@` : `@@ -1,${lines.length} +0,0 @@`, ...lines];
}

/** The texts may be any part of a file, so the lines get no numbers. */
export function replacement(before: string, after: string): string[] {
  if (before.length + after.length > LONGEST_COMPARED) return ["\\ Too large to compare; the raw log has both texts"];
  const ended = (text: string): string => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
  const options = { context: 3, maxEditLength: MOST_CHANGED_LINES };
  const hunks = structuredPatch("", "", ended(before), ended(after), undefined, undefined, options)?.hunks;
  if (!hunks) return [...marked("-", before), ...marked("+", after)];
  return hunks.flatMap(({ lines }, index) => (index > 0 ? ["\\ …", ...lines] : lines));
}

/** What the input of a tool that edits or writes one file asks for. */
export function patchIn(input: unknown): string | null {
  const edits = valueAt(input, "edits") ? listAt(input, "edits") : [input];
  const content = textAt(input, "content");
  const lines = content
    ? wholeFile("+", content)
    : edits.flatMap((edit) =>
        replacement(firstText(edit, "old_string", "oldString") ?? "", firstText(edit, "new_string", "newString") ?? ""),
      );
  return joined([filePatch(pathIn(input) ?? "", lines)]);
}
