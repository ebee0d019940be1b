/** The part of the status comment that says what is known of the head: a few lines, and the detail folded. */

import type { Card } from "../../core/model/card.js";
import type { Run } from "../../core/model/runs.js";
import type { Context } from "../../core/ports/context.js";
import { pullOf } from "../../core/rules/cards/lookups.js";
import { passingRemark } from "../../core/rules/cards/turn.js";
import { unsettledItems } from "../../core/rules/evidence/fixes.js";
import { proofOf } from "../../core/rules/evidence/proofs.js";
import { code, fenced } from "../../core/text/markdown.js";
import { paragraphs, plural, shortSha } from "../../core/text/plain.js";
import { evidenceOf, latestPictures } from "../../core/views/evidence.js";
import { listsIn } from "../../core/views/narrate.js";
import type { GitHubContext } from "../scope.js";
import { cardLink, describeItem, listFindings, safe } from "./wording.js";

/** Together these stay under GitHub's limit for a comment. */
const LONGEST = { list: 5000, tests: 1000, verdict: 1000, note: 4000, notes: 12_000 };
const MOST_UNSETTLED = 10;

const folded = (title: string, text: string | false | null | undefined): string =>
  text ? `<details><summary>${title}</summary>\n\n${text}\n\n</details>` : "";

function describePictures(github: GitHubContext, card: Card): string[] {
  const where = github.publicUrl ? cardLink(github, card) : `${cardLink(github, card)} on the board`;
  return latestPictures(github.context, card).map(({ names, commit }) => {
    const of = commit === card.head ? "this commit" : "another commit";
    return `${where} has ${plural(names.length, "picture")} of ${of}.`;
  });
}

function describeProof(context: Context, card: Card): string | null {
  const proof = proofOf(context, card);
  if (!proof) return null;
  const added = proof.tests.length > 0 ? `only ${proof.tests.map(code).join(", ")}` : "nothing";
  return paragraphs(
    safe(`On the base, with ${added} added:`, LONGEST.tests),
    safe(fenced(`$ ${proof.command}\n${proof.output}`, "text")),
  );
}

const listUnsettled = (context: Context, card: Card): string =>
  unsettledItems(context, card)
    .slice(0, MOST_UNSETTLED)
    .map((item) => `- ${describeItem(item)}`)
    .join("\n");

/** What the author's runs have said beside their answers, newest first, unless the description has it. */
function authorsNotes(context: Context, card: Card): string {
  const description = pullOf(context, card)?.description ?? "";
  const saidBy = ({ role, result }: Run): (string | undefined)[] =>
    role === "author" ? [result?.nothing_to_do, result?.summary] : [];
  const said = new Set(context.store.runs.of(card.id).flatMap(saidBy).reverse());
  const notes: string[] = [];
  let room = LONGEST.notes;
  for (const text of said) {
    if (!text?.trim() || description.includes(safe(text))) continue;
    const note = safe(text, LONGEST.note);
    room -= note.length;
    if (room < 0 && notes.length > 0) return [...notes, "The earlier notes are on the card."].join("\n\n---\n\n");
    notes.push(note);
  }
  return notes.join("\n\n---\n\n");
}

export function describeEvidence(github: GitHubContext, card: Card): string {
  const { context } = github;
  const evidence = evidenceOf(context, card);
  if (!evidence) return "";
  // Made safe as one, since a backtick that one sentence leaves open changes what is code in the next.
  const made = (lines: string[]): string[] => (lines.length > 0 ? [safe(lines.join(" "), LONGEST.list)] : []);
  const lists = listsIn({
    ...evidence,
    checked: made(evidence.checked),
    not_checked: made(evidence.not_checked),
    look_at: [...describePictures(github, card), ...made(evidence.look_at)],
  });
  const remark = passingRemark(context, card);
  return paragraphs(
    `On ${shortSha(evidence.commit ?? "")}:`,
    lists.map(([heading, lines]) => `- **${heading}:** ${lines.join(" ")}`).join("\n"),
    folded("How the proof fails without the change", describeProof(context, card)),
    folded("Open findings", listFindings(context.store.findings.standing(card))),
    folded("Feedback that is unanswered, or has lost its fix", listUnsettled(context, card)),
    folded("The author's notes", authorsNotes(context, card)),
    folded("The reviewer's summary", remark && safe(remark, LONGEST.verdict)),
  );
}
