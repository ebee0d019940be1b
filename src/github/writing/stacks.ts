/** Replays a stacked card's commits, and moves its pull request. Any step may be repeated after a crash. */

import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import type { Replay } from "../../core/model/runs.js";
import { loadCard } from "../../core/rules/cards/lookups.js";
import { sayIn } from "../../core/rules/cards/messages.js";
import { hasRulesFor } from "../../core/rules/pulls/required-check.js";
import { dueRestack, mayReplace, mayReplay, replacementBranch } from "../../core/rules/pulls/restack.js";
import { baseOf } from "../../core/rules/pulls/rules.js";
import { lowerBranchOf, stackingOf } from "../../core/rules/pulls/stacking.js";
import { code } from "../../core/text/markdown.js";
import { messageOf } from "../../core/tools/errors.js";
import { NotYet, retried, saysArchived, statusOf } from "../client/errors.js";
import { branchOf } from "../origin/branch.js";
import type { PullJson } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { movesOf } from "../reading/activity.js";
import { readPullJson } from "../reading/pulls.js";
import { readRules } from "../reading/rules.js";
import type { RepoScope } from "../scope.js";
import { turnOffAutoMerge } from "./pull-state.js";
import { openReplacement } from "./replacement.js";

const THEN_REPLACED = "If GitHub refuses again after an unblock, the board opens a replacement.";

/** One try at it, for the card as it was at its start. */
interface Move {
  scope: RepoScope;
  card: Card;
  pull: PullJson;
  follows: string;
  base: string;
}

interface Pushed {
  replay: Replay;
  /** The branch that has the result. */
  branch: string;
}

/** A pause, a cancel or a merge may come during any call. */
function requireStillDue({ scope: { context, repo }, card, follows, base }: Move): void {
  const now = loadCard(context, card.id);
  const due = dueRestack(context, now);
  if (due?.follows !== follows || baseOf(repo, due) !== base || now.pullNumber !== card.pullNumber)
    throw new NotYet("The card has changed meanwhile.", context.clock.now());
}

async function replayAndPush(move: Move): Promise<Pushed> {
  const { scope, card, pull, follows, base } = move;
  const { context, pusher } = scope;
  const branch = branchOf(scope, { ...card, base });
  const lower = mayReplay(card) && lowerBranchOf(context, card);
  const unseen = lower ? (await movesOf(scope, lower)).map(({ after }) => after) : [];
  const stacking = stackingOf(context, card, unseen);
  const replay: Replay = stacking
    ? await retried(pusher.replay(branch, stacking))
    : { kind: "in_place", head: card.head ?? pull.head.sha };
  // The base may be gone by a merge that has yet to be heard.
  if (replay.kind === "refused") await readPullJson(scope, pull.number);
  requireStillDue(move);
  if (replay.kind !== "replayed") return { replay, branch: branch.name };
  apply(context, GITHUB, card.id, { name: "replay_made", follows, replay });
  let { name } = branch;
  let push = await retried(pusher.replace(branch, replay.head, replay.copy));
  if (push.kind === "refused" && saysArchived(push.reason)) throw new NotYet(push.reason);
  if (push.kind === "refused" && mayReplace(context, card)) {
    name = replacementBranch(card, replay.head);
    push = await retried(pusher.replace({ ...branch, name }, null, replay.copy));
  }
  if (push.kind === "conflict") throw new NotYet("Someone is pushing to the branch.");
  if (push.kind === "pushed") return { replay: { ...replay, copy: push.head }, branch: name };
  // The pull request may have joined a merge queue since it was read.
  await readPullJson(scope, pull.number, { queued: false });
  const reason = `GitHub refused the force-push that puts its commits on ${code(base)}. ${THEN_REPLACED}\n\n${push.reason}`;
  return { replay: { kind: "refused", reason }, branch: branch.name };
}

/** Returns GitHub's refusal, as for a pull request in one of its own stacks. */
async function retarget({ scope, pull, base }: Move): Promise<string | null> {
  try {
    await scope.api.send("PATCH", `${scope.root}/pulls/${pull.number}`, { base });
    return null;
  } catch (error) {
    if (statusOf(error) !== 422) throw error;
    return `Its pull request could not be moved to ${code(base)}. If it is in one of GitHub's own stacks, take it out of that, or change its base there. ${THEN_REPLACED}\n\n${messageOf(error)}`;
  }
}

function tellOwner({ scope, card, pull, follows, base }: Move): void {
  const rebase = `git rebase --onto origin/${base} ${follows}`;
  const body = `${pull.user ? `@${pull.user.login} ` : ""}The pull request below this one is merged, so this one is now for ${code(base)}. The board does not rewrite your branch, which may still have that one's commits. ${code(rebase)} takes them out.`;
  const number = card.pullNumber ?? pull.number;
  sayIn(
    scope.context,
    { repoId: scope.repo.id, number },
    { kind: "comment", number, body },
    `K${card.id}:moved:${follows}`,
  );
}

export async function restackCard(given: RepoScope, known: Card): Promise<void> {
  const { context, repo } = given;
  const pull = dueRestack(context, known) && known.pullNumber !== null && (await readPullJson(given, known.pullNumber));
  const card = loadCard(context, known.id);
  const due = dueRestack(context, card);
  if (!due) return;
  if (!pull) throw new Error(`GitHub does not have #${known.pullNumber}.`);
  const { follows } = due;
  const base = baseOf(repo, due);
  const isMoving = base !== pull.base.ref;
  // The new base may want signatures.
  const scope = hasRulesFor(repo, base) || !isMoving ? given : await readRules(given, base);
  const move = { scope, card, pull, follows, base };
  // Auto-merge was meant for the other base.
  if (isMoving) await turnOffAutoMerge(scope, card, pull, `restack:${card.id}:${follows}`);
  // The branch first, so that the pull request never shows the other card's change as its own.
  const { replay, branch } = await replayAndPush(move);
  const isStuck = pull.state !== "open" || branch !== card.branch;
  const refusal = isMoving && !isStuck ? await retarget(move) : null;
  const isReplaced = isStuck ? replay.kind !== "refused" : refusal !== null && mayReplace(context, card);
  if (isReplaced) await openReplacement(scope, card, pull, { branch, base });
  else if (isMoving) await readPullJson(scope, pull.number);
  context.store.transaction(() => {
    const ending: Replay = refusal !== null && !isReplaced ? { kind: "refused", reason: refusal } : replay;
    apply(context, GITHUB, card.id, { name: "restacked", follows, seenHead: card.head, replay: ending });
    const now = loadCard(context, card.id);
    if (!mayReplay(card) && ending.kind === "in_place" && card.unstackFrom !== null) tellOwner({ ...move, card: now });
    // GitHub's word on conflicts counts again from now.
    if (now.pullNumber !== null && card.unstackFrom !== null)
      requestRead(scope, { read: "pull", repoId: repo.id, number: now.pullNumber, tries: 0 });
  });
}
