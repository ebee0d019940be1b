/** The reviewer agent's findings, as a review. An App cannot request changes on its own pull request, so it comments. */

import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import type { Posting } from "../../core/model/feedback.js";
import type { Finding } from "../../core/model/findings.js";
import type { Run } from "../../core/model/runs.js";
import type { Context } from "../../core/ports/context.js";
import { blockingFindings, reviewedPullOf } from "../../core/rules/evidence/findings.js";
import { noteworthyOf } from "../../core/rules/evidence/inspection.js";
import { code } from "../../core/text/markdown.js";
import { describeNoteworthy } from "../../core/text/noteworthy.js";
import { paragraphs, plural, shortSha } from "../../core/text/plain.js";
import { unless } from "../client/errors.js";
import type { InlineJson, ReviewJson, Schemas } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { findMarked, marked } from "./markers.js";
import { findOnPull } from "./repeats.js";
import { postingOf } from "./threads.js";
import { listFindings, safe } from "./wording.js";
import type { Attempt } from "./writes.js";

/** What one review takes. More go into further ones. */
const MOST_FINDINGS = 50;
const REVIEW_CHARACTERS = 40_000;
const LONGEST_NOTES = 4000;

/** A finding as it is posted. */
type Worded = Pick<Finding, "id" | "path" | "line"> & { text: string; key: string };

/** Tells whether a line of the new side is shown in the diff. One anchor outside it would lose the whole review. */
async function readDiff({ api, root }: RepoScope, number: number): Promise<(finding: Worded) => boolean> {
  const files = await api.list<Schemas["diff-entry"]>(`${root}/pulls/${number}/files`);
  const patches = new Map(files.map(({ filename, patch }) => [filename, patch ?? ""]));
  return ({ path, line }) =>
    line !== null &&
    [...(patches.get(path ?? "") ?? "").matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].some(
      ([, start, count = "1"]) => line >= Number(start) && line < Number(start) + Number(count),
    );
}

const withPlace = ({ path, line, text }: Worded): string =>
  paragraphs(path && `On ${code(line ? `${path}:${line}` : path)}:`, text);

/** Each part fits even if none of it can go on its line, so that a repeat comes to the same parts. */
function inParts(findings: Worded[], summary: string): Worded[][] {
  const parts: Worded[][] = [[]];
  let used = summary.length;
  for (const finding of findings) {
    const { length } = withPlace(finding);
    if (used + length > REVIEW_CHARACTERS || parts.at(-1)?.length === MOST_FINDINGS) {
      parts.push([]);
      used = 0;
    }
    parts.at(-1)?.push(finding);
    used += length;
  }
  return parts;
}

function judgementOf(card: Card, { result, work }: Run, earlier: Finding[], hasRemarks: boolean): string {
  const verdict = result?.verdict;
  if (!verdict) return "has stopped with a question, and has remarks so far";
  const open = earlier.length > 0 && `, but ${plural(earlier.length, "earlier finding")} must still be dealt with`;
  if (card.kind !== "review")
    return verdict === "approve"
      ? `approves${open || (hasRemarks ? ", with optional remarks" : "")}`
      : "requests changes";
  const approval = open ? `finds nothing new${open}` : "finds nothing that must change";
  return `has reviewed ${shortSha(work?.commit ?? "")}, and ${verdict === "approve" ? approval : "suggests changes"}`;
}

/** On someone else's pull request the review says what to look at, since it is of one commit. */
function openingOf(context: Context, card: Card, run: Run, summary: string, hasRemarks: boolean): string {
  const earlier = blockingFindings(context, card).filter(({ runId }) => runId < run.id);
  const noteworthy = (card.kind === "review" && noteworthyOf(context, card, run.work?.commit)) || [];
  return paragraphs(
    `**The reviewer ${judgementOf(card, run, earlier, hasRemarks)}.**`,
    summary,
    earlier.length > 0 && paragraphs("These still stand from earlier reviews:", listFindings(earlier)),
    noteworthy.length > 0 && `**Look at:** ${safe(noteworthy.map(describeNoteworthy).join(" "), LONGEST_NOTES)}`,
  );
}

interface Part extends Attempt {
  number: number;
  commit: string | undefined;
  opening: string;
  findings: Worded[];
}

async function postPart(scope: RepoScope, card: Card, part: Part): Promise<void> {
  const { context, api, root } = scope;
  const { number, findings, key } = part;
  const path = `${root}/pulls/${number}/reviews`;
  const submit = (inline: Worded[]): Promise<ReviewJson> =>
    api.send("POST", path, {
      event: "COMMENT",
      commit_id: part.commit,
      body: marked(paragraphs(part.opening, ...findings.filter((each) => !inline.includes(each)).map(withPlace)), key),
      comments: inline.map((each) => ({
        path: each.path,
        line: each.line,
        side: "RIGHT",
        body: marked(each.text, each.key),
      })),
    });

  let review = part.begun ? await findOnPull<ReviewJson>(scope, number, "reviews", key) : undefined;
  if (!review) {
    const inline = findings.some(({ line }) => line) ? findings.filter(await readDiff(scope, number)) : [];
    // The diff may have moved on since it was read.
    review = (inline.length > 0 ? await unless([422], submit(inline)) : null) ?? (await submit([]));
    if (inline.length === 0) return;
  }
  const comments = await api.list<InlineJson>(`${path}/${review.id}/comments`);
  // The author's answers will go to these threads.
  const postings = findings.flatMap(({ id, key: own }): [number, Posting][] => {
    const posted = findMarked(scope, comments, own);
    return posted ? [[id, postingOf(number, posted)]] : [];
  });
  apply(context, GITHUB, card.id, { name: "findings_posted", postings });
}

export async function postFindings(scope: RepoScope, card: Card, runId: number, attempt: Attempt): Promise<void> {
  const { context } = scope;
  const run = context.store.runs.get(runId);
  const number = run && reviewedPullOf(context, run);
  if (!number || !run.result) return;
  const { verdict, summary: said = "" } = run.result;
  const findings = context.store.findings.raisedBy(run).flatMap(({ id, path, line, body }, at) => {
    const text = safe(verdict === "request_changes" ? body : paragraphs("**Optional:**", body), REVIEW_CHARACTERS);
    return path === null && body === said ? [] : { id, path, line, text, key: `${attempt.key}-${at}` };
  });
  const summary = safe(said);
  const parts = inParts(findings, summary);
  for (const [at, part] of parts.entries()) {
    const opening =
      at === 0
        ? openingOf(context, card, run, summary, findings.length > 0)
        : `**The review goes on: part ${at + 1} of ${parts.length}.**`;
    const key = at === 0 ? attempt.key : `${attempt.key}-part${at + 1}`;
    const where = { number, commit: run.work?.commit };
    await postPart(scope, card, { ...where, key, begun: attempt.begun, opening, findings: part });
  }
}
