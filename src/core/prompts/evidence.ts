/** What the prompt tells of findings, the proof and lost fixes. */

import type { Brief } from "../model/brief.js";
import type { Card } from "../model/card.js";
import type { Role } from "../model/runs.js";
import type { Context } from "../ports/context.js";
import { fixedItems } from "../rules/evidence/fixes.js";
import { noteworthyOf } from "../rules/evidence/inspection.js";
import { brokenProofOf, proofOf } from "../rules/evidence/proofs.js";
import { code, fenced } from "../text/markdown.js";
import { describeNoteworthy } from "../text/noteworthy.js";
import { abridge, clip, oneLine, paragraphs } from "../text/plain.js";
import { describeLoss, quote, wordsOf } from "./items.js";

const LONGEST_OUTPUT = 2000;
const LONGEST_LIST = 2500;
const LONGEST_EXCERPT = 200;

export const findingLines = (findings: Brief["findings"]): string[] =>
  findings.map(({ id, path, line, body, optional }) => {
    const place = path === null ? "" : ` on ${path}${line === null ? "" : `:${line}`}`;
    return `Finding ${id}${optional ? " (optional)" : ""}${place}: ${body}\n`;
  });

export const ABOUT_FINDINGS: Partial<Record<Role, string>> = {
  reviewer:
    "These are from earlier reviews. Check each against the code as it is now. Put the number of each that no longer applies in `resolved`. Do not repeat the rest in `findings`. While one that is not optional still applies, request changes: an approval ends each that the author has been given.",
  answerer: "These are from reviews of the pull request.",
  author: "These are from earlier reviews, and are not among your open items. Deal with one if your work touches it.",
};

/** For the reviewer. */
export function describeEvidence(context: Context, card: Card): (string | false)[] {
  const [proof, broken] = [proofOf(context, card), brokenProofOf(context, card)];
  const noteworthy = noteworthyOf(context, card)?.map(describeNoteworthy) ?? [];
  return [
    proof
      ? paragraphs(
          "The board has run the author's proof. This passes on the work:",
          fenced(proof.command, "sh"),
          `It fails on the base, with ${proof.tests.length > 0 ? `only ${clip(proof.tests.map(code).join(", "), LONGEST_OUTPUT / 2)}` : "nothing"} added:`,
          quote(abridge(proof.output, LONGEST_OUTPUT)),
          "Is that the right failure? It must come from the behaviour that the task is about, and not from a missing helper or a trick.",
        )
      : card.kind === "change" && card.head !== null && "No test has been shown to fail without this change.",
    broken !== undefined &&
      paragraphs(
        "This passed on earlier work, and now fails or has lost a test. Judge whether it should:",
        fenced(broken, "sh"),
      ),
    noteworthy.length > 0 &&
      paragraphs("Judge whether the task calls for each of these:", quote(clip(noteworthy.join("\n"), LONGEST_LIST))),
  ];
}

/** Those that are not open again. */
export function describeLostFixes(context: Context, card: Card, role: Role): string[] {
  const lines = fixedItems(context, card).flatMap((item) =>
    item.lostFix
      ? `${item.author}: ${clip(oneLine(wordsOf(item)), LONGEST_EXCERPT)}\n${describeLoss(item.lostFix)}`
      : [],
  );
  const lead =
    role === "reviewer"
      ? "The author had fixed these, and the branch no longer has that change. Judge whether it is still needed."
      : "You had fixed these, and the branch no longer has that change. That may be meant, so bring it back only where an open item asks for it.";
  return lines.length > 0 ? [lead, quote(clip(lines.join("\n\n"), LONGEST_LIST))] : [];
}
