/** The reviewer agent's findings, as one review. An App cannot request changes on its own pull request, so it comments. */

import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import type { Posting } from "../../core/model/feedback.js";
import type { CardMessage } from "../../core/model/outbox.js";
import { code } from "../../core/text/markdown.js";
import { paragraphs, shortSha } from "../../core/text/plain.js";
import { unless } from "../client/errors.js";
import type { InlineJson, ReviewJson, Schemas } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { findMarked, marked } from "./markers.js";
import { findOnPull } from "./repeats.js";
import { safe } from "./wording.js";
import type { Attempt } from "./writes.js";

const MOST_INLINE = 50;
const LONGEST_FINDING = 4000;

interface Finding {
  path?: string;
  line?: number;
  body: string;
  key: string;
}

/** Tells whether a line of the new side is shown in the diff. One anchor outside it would lose the whole review. */
async function readDiff({ api, root }: RepoScope, number: number): Promise<(finding: Finding) => boolean> {
  const files = await api.list<Schemas["diff-entry"]>(`${root}/pulls/${number}/files`);
  const patches = new Map(files.map(({ filename, patch }) => [filename, patch ?? ""]));
  return ({ path = "", line = 0 }) =>
    [...(patches.get(path) ?? "").matchAll(/^@@ -\S+ \+(\d+)(?:,(\d+))? @@/gm)].some(
      ([, start, count = "1"]) => line >= Number(start) && line < Number(start) + Number(count),
    );
}

const describe = ({ path, line, body }: Finding): string =>
  paragraphs(path && `On ${code(line ? `${path}:${line}` : path)}:`, safe(body, LONGEST_FINDING));

export async function postFindings(
  scope: RepoScope,
  card: Card,
  { runId, feedbackIds }: CardMessage & { kind: "findings" },
  { key, begun }: Attempt,
): Promise<void> {
  const { context, api, root } = scope;
  const run = context.store.runs.get(runId);
  if (card.pullNumber === null || !run?.result) return;
  const number = card.pullNumber;
  const { verdict, summary = "" } = run.result;
  const isOnlyReview = card.kind === "review";
  const earlier = context.store.runs
    .of(card.id)
    .flatMap(({ id, result }) => (isOnlyReview && id < runId && result?.findings) || []);
  const isNew = ({ path, body }: Omit<Finding, "key">): boolean =>
    !earlier.some((each) => each.path === path && each.body === body);
  const findings = (run.result.findings ?? []).filter(isNew).map((finding, at) => ({
    ...finding,
    body: verdict === "approve" ? paragraphs("**Optional:**", finding.body) : finding.body,
    key: `${key}-${at}`,
  }));
  const path = `${root}/pulls/${number}/reviews`;

  function submit(inline: Finding[]): Promise<ReviewJson> {
    const judgement = verdict === "approve" ? "approves, with optional remarks" : "requests changes";
    const opinion = `has reviewed ${shortSha(run?.work?.commit ?? "")}, and ${verdict === "approve" ? "finds nothing that must change" : "suggests changes"}`;
    const title = `**${run?.profile} ${isOnlyReview ? opinion : judgement}.**`;
    const rest = findings.filter((finding) => !inline.includes(finding));
    return api.send("POST", path, {
      event: "COMMENT",
      commit_id: run?.work?.commit,
      body: marked(paragraphs(title, safe(summary), ...rest.map(describe)), key),
      comments: inline.map((each) => ({
        path: each.path,
        line: each.line,
        side: "RIGHT",
        body: marked(safe(each.body), each.key),
      })),
    });
  }

  let review = begun ? await findOnPull<ReviewJson>(scope, number, "reviews", key) : undefined;
  if (!review) {
    const inline = findings.some(({ line }) => line)
      ? findings.filter(await readDiff(scope, number)).slice(0, MOST_INLINE)
      : [];
    // The diff may have moved on since it was read.
    review = (inline.length > 0 ? await unless([422], submit(inline)) : null) ?? (await submit([]));
    if (inline.length === 0) return;
  }
  const comments = await api.list<InlineJson>(`${path}/${review.id}/comments`);
  // The author's answers will go to these threads.
  const postings = feedbackIds.flatMap((id, at): [number, Posting][] => {
    const posted = findMarked(scope, comments, `${key}-${at}`);
    return posted ? [[id, { number, id: posted.id, threadId: posted.id, url: posted.html_url }]] : [];
  });
  apply(context, GITHUB, card.id, { name: "findings_posted", postings });
}
