/** What the board has checked of a card's head, what it has not, and what a person should look at. */

import type { Card } from "../model/card.js";
import type { Pictures } from "../model/evidence.js";
import type { Review } from "../model/feedback.js";
import type { Context } from "../ports/context.js";
import { passingReview } from "../rules/cards/reviews.js";
import { outcomeOf } from "../rules/evidence/fixes.js";
import { isUnreadable, judgedHead, noteworthyOf } from "../rules/evidence/inspection.js";
import { brokenProofOf, hasStaleProof, proofOf } from "../rules/evidence/proofs.js";
import { isSameChange } from "../rules/pulls/footings.js";
import { checksOf, pendingChecks } from "../rules/pulls/readiness.js";
import { authorHasVerify, describeVerification, verificationOf } from "../rules/runs/verification.js";
import { code } from "../text/markdown.js";
import { describeNoteworthy } from "../text/noteworthy.js";
import { clip, plural } from "../text/plain.js";

/** Sentences, with code between backticks. */
export interface Evidence {
  commit: string | null;
  checked: string[];
  not_checked: string[];
  look_at: string[];
}

type Line = Partial<Record<Exclude<keyof Evidence, "commit">, string | false>>;

const MOST_NAMES = 5;
const LONGEST_COMMAND = 200;

function named(names: readonly string[]): string {
  const rest = names.length > MOST_NAMES ? ` and ${plural(names.length - MOST_NAMES, "other")}` : "";
  return names.slice(0, MOST_NAMES).map(code).join(", ") + rest;
}

function ofVerify(context: Context, card: Card): Line {
  const verified = verificationOf(card);
  if (verified) return { [verified.result === "passed" ? "checked" : "look_at"]: describeVerification(verified) };
  const isSet = authorHasVerify(context, card);
  return { not_checked: isSet ? "`verify` has not run on this commit." : "No `verify` command is set." };
}

function ofProof(context: Context, card: Card): Line {
  const proof = proofOf(context, card);
  if (proof)
    return { checked: `${code(clip(proof.command, LONGEST_COMMAND))} passes with the change, and fails without it.` };
  const broken = brokenProofOf(context, card);
  return {
    look_at:
      broken && `An earlier proof, ${code(clip(broken, LONGEST_COMMAND))}, fails on this commit or has lost a test.`,
    not_checked: hasStaleProof(context, card)
      ? "The proof has not run on this commit."
      : "No test has been shown to fail without the change.",
  };
}

function ofCi(context: Context, card: Card): Line {
  if (card.pullNumber === null) return {};
  const { passed, failed, inherited, stuck = [], green = passed } = checksOf(context, card);
  const [red, stalled] = [[...failed, ...inherited], stuck.map(({ name }) => name)];
  const awaited = [...pendingChecks(context, card), ...stalled];
  const passing = green.filter((name) => !red.includes(name) && !awaited.includes(name));
  return {
    checked: passing.length > 0 && `CI passed ${named(passing)}.`,
    not_checked:
      awaited.length > 0
        ? `CI has no result for ${named(awaited)}.`
        : passing.length + red.length === 0 && "No CI check has been seen to pass.",
    look_at: [
      failed.length > 0 && `CI fails ${named(failed)}.`,
      inherited.length > 0 && `CI fails ${named(inherited)} on the base too, so that is not the author's to fix.`,
    ]
      .filter(Boolean)
      .join(" "),
  };
}

const nameOf = ({ origin, reviewer }: Review): string => (origin === "run" ? "The reviewer" : reviewer);

function ofReview(context: Context, card: Card): Line {
  const passing = passingReview(context, card);
  if (passing) return { checked: `${nameOf(passing)} ${passing.origin === "command" ? "accepted" : "approved"} it.` };
  const last = context.store.reviews.standing(card.id).findLast(({ head }) => isSameChange(context, card, head));
  if (last?.verdict === "request_changes") return { look_at: `${nameOf(last)} requested changes.` };
  return { not_checked: card.reviewer === null ? "It has no reviewer." : "It has yet to pass a review." };
}

function ofFindings({ store }: Context, card: Card): Line {
  const standing = store.findings.standing(card);
  const optional = standing.filter((finding) => finding.optional).length;
  const counts = [
    standing.length > optional && plural(standing.length - optional, "finding"),
    optional > 0 && plural(optional, "optional remark"),
  ];
  return { look_at: standing.length > 0 && `The review has ${counts.filter(Boolean).join(" and ")} open.` };
}

function ofClaims(context: Context, card: Card): Line {
  const claims = context.store.feedback
    .withOutcome(card.id, "fixed")
    .filter((item) => item.source === "person" && outcomeOf(context, item) === "claimed");
  const said = `The author called ${plural(claims.length, "request")} fixed, and changed no file.`;
  return { look_at: claims.length > 0 && said };
}

/** Nothing is posted in answer to these, so only the status can tell of a request among them. */
function ofIgnored({ store }: Context, card: Card): Line {
  const { length } = store.comments.of(card.id).filter(({ why }) => why === "ignored");
  return { look_at: length > 0 && `The author passed over ${plural(length, "comment")} as not meant for it.` };
}

function ofChange(context: Context, card: Card): Line[] {
  const lines = noteworthyOf(context, card)?.map((each) => ({ look_at: describeNoteworthy(each) }));
  return (
    lines ?? [
      {
        not_checked: isUnreadable(context, card) && "The change could not be searched for deleted tests or lost fixes.",
      },
    ]
  );
}

function linesOf(context: Context, card: Card): Line[] {
  const ofAny = [...ofChange(context, card), ofFindings(context, card)];
  if (card.kind === "review") return ofAny;
  const ofCommit = card.head === null ? [] : [ofVerify, ofProof, ofCi, ofClaims, ofIgnored];
  return [...[...ofCommit, ofReview].map((line) => line(context, card)), ...ofAny];
}

/** Null while there is no work to speak of. */
export function evidenceOf(context: Context, card: Card): Evidence | null {
  if (card.kind === "plan" || (card.head === null && card.successAt === null)) return null;
  const lines = linesOf(context, card);
  const under = (heading: keyof Line): string[] => lines.flatMap((line) => line[heading] || []);
  return {
    commit: judgedHead(card),
    checked: under("checked"),
    not_checked: under("not_checked"),
    look_at: under("look_at"),
  };
}

/** Those of the last run of each role that has saved any. */
export function latestPictures({ store }: Context, card: Card): (Pictures & { run: number })[] {
  const byRole = new Map(
    store.runs
      .of(card.id)
      .flatMap(({ id, role, pictures }) => (pictures ? [[role, { ...pictures, run: id }] as const] : [])),
  );
  return [...byRole.values()];
}
