/** The one way onto the timeline, for webhooks, polls and restores alike. It only stores. */

import {
  type Conversation,
  type Copy,
  type Fact,
  isPost,
  isTurning,
  type Post,
  removalKey,
  type Turning,
} from "../model/facts.js";
import { isFinished } from "../model/lanes.js";
import type { Context } from "../ports/context.js";
import { appNamesOf } from "../rules/cards/lookups.js";
import { parseComment } from "../rules/commands/parser.js";
import { isIssueDeleted } from "../rules/feedback/deleted.js";
import { mentionsAny } from "../rules/feedback/sorting.js";
import { holderOf } from "../rules/timeline/tenures.js";

/** A webhook and GitHub's list can date one event this far apart. */
const EVENT_LAG_MS = 3000;

/** Two closings with a reopening between them are two, however close they are. */
const UNDONE_BY: Partial<Record<Turning["kind"], Turning["kind"]>> = { closed: "reopened", reopened: "closed" };

const ENDINGS = [null, "dismissed", "deleted"] as const;

export function hasOpenQuestion({ store }: Context, { repoId, number }: Omit<Conversation, "isPull">): boolean {
  const card = store.cards.askedIn(repoId, number);
  return card !== undefined && !isFinished(card);
}

/** Whether words said there could mean anything to the board. */
export const matters = (context: Context, where: Conversation, body: string): boolean =>
  holderOf(context, where) !== undefined ||
  hasOpenQuestion(context, where) ||
  parseComment(body).commands.length > 0 ||
  mentionsAny(body, appNamesOf(context));

export function storedPost({ store }: Context, { repoId, key }: Pick<Post, "repoId" | "key">): Fact<Post> | undefined {
  const fact = store.facts.get(repoId, key);
  return fact && isPost(fact) ? fact : undefined;
}

/** Null if the copy tells nothing new. Two versions of one second are told apart only by asking, which is `isCurrent`. */
function newerPost(known: Fact<Post>, copy: Post, isCurrent: boolean): Partial<Fact<Post>> | null {
  if (ENDINGS.indexOf(copy.ending) > ENDINGS.indexOf(known.ending))
    return {
      ending: copy.ending,
      number: copy.number,
      isPull: copy.isPull,
      posting: copy.posting,
      editor: "trusted",
      due: true,
    };
  if (known.ending) return null;
  const isSame = copy.version === known.version;
  if (isSame && known.editor !== "unknown") {
    // An older format kept only the version of a post.
    if (known.standing === null && copy.standing !== null) return { ...copy, body: copy.body || known.body };
    return copy.isAnswered && !known.isAnswered ? { isAnswered: true } : null;
  }
  if (copy.changedAt < known.changedAt || (!isCurrent && known.version !== "")) return null;
  const { body, version, ...rest } = copy;
  const at = known.at || copy.at;
  if (copy.editor === "unknown") return { editor: "unknown", due: true };
  if (copy.editor === "foreign") return { ...rest, at, version, due: true };
  const formerBodies = [...new Set([...(known.formerBodies ?? []), known.body])].filter(
    (each) => each && each !== body,
  );
  return { ...copy, at, formerBodies, due: true };
}

/** A webhook has no event's id, and a list has no sight of the issue. Either may come first. */
function sameTurning({ store }: Context, copy: Turning): Fact<Turning> | undefined {
  const all = store.facts.turningsIn(copy.repoId, copy.number);
  const known = all.filter(({ kind }) => kind === copy.kind);
  const undoings = all.filter(({ kind }) => kind === UNDONE_BY[copy.kind]);
  const byId = copy.eventId === null ? undefined : known.find(({ eventId }) => eventId === copy.eventId);
  const distance = ({ at }: Turning): number => Math.abs(at - copy.at);
  // A reopening in the second of one closing may lie between the two, and the closing must not be missed.
  const slack = copy.kind === "closed" ? 1 : 0;
  const isUndone = (fact: Turning): boolean =>
    distance(fact) > 0 &&
    undoings.some(({ at }) => Math.min(fact.at, copy.at) - slack < at && at < Math.max(fact.at, copy.at) + slack);
  const fits = (fact: Turning): boolean =>
    (fact.eventId === null || copy.eventId === null) &&
    (fact.actor === null || copy.actor === null || fact.actor === copy.actor) &&
    distance(fact) <= EVENT_LAG_MS &&
    !isUndone(fact);
  return (
    byId ??
    known
      .filter(fits)
      .reverse()
      .toSorted((a, b) => distance(a) - distance(b))[0]
  );
}

function newerTurning(known: Fact<Turning>, copy: Turning): Partial<Fact<Turning>> {
  const learnsActor = known.standing === null && copy.standing !== null;
  return {
    eventId: known.eventId ?? copy.eventId,
    ...(known.due && { saw: known.saw ?? copy.saw, at: Math.min(known.at, copy.at) }),
    ...(learnsActor && { actor: copy.actor, standing: copy.standing, due: known.handled?.meaning !== null }),
  };
}

function changesFrom(known: Fact, copy: Copy, isCurrent: boolean): Partial<Fact> | null {
  if (isPost(known) && isPost(copy)) return newerPost(known, copy, isCurrent);
  if (isTurning(known) && isTurning(copy)) return newerTurning(known, copy);
  // A card may have got the issue since, from an older reading.
  if (copy.key === removalKey(copy)) return { ...copy, due: true };
  const isNewer =
    copy.changedAt >= known.changedAt &&
    (copy.version !== known.version || known.changedAt === 0 || (known.due && "before" in copy));
  if (!isNewer) return null;
  if (copy.kind !== "edit") return { ...copy, due: true };
  // An older format kept only the version of the issue's words, which it had dealt with.
  return { before: undefined, ...copy, due: known.due || copy.version !== known.version };
}

/** GitHub tells of no comment that goes with its issue, and a comment's own webhook may come later still. */
function withDeletedPosts(context: Context, copy: Copy): Copy[] {
  const deleted = (post: Post): Post => ({ ...post, ending: "deleted" });
  if (copy.kind === "deleted") return [copy, ...context.store.facts.postsIn(copy.repoId, copy.number).map(deleted)];
  return [isPost(copy) && isIssueDeleted(context, copy) ? deleted(copy) : copy];
}

/** An older copy never replaces a newer one. `areCurrent` says that each was asked for by itself just now. */
export function storeFacts(context: Context, copies: Copy[], areCurrent = false): void {
  const { facts } = context.store;
  context.store.transaction(() => {
    for (const copy of copies.flatMap((each) => withDeletedPosts(context, each))) {
      const known = isTurning(copy) ? sameTurning(context, copy) : facts.get(copy.repoId, copy.key);
      const changes = known && changesFrom(known, copy, areCurrent);
      // Until its editor is known, a post has no words that count.
      const unread = isPost(copy) &&
        copy.editor !== "trusted" && { body: "", ...(copy.editor === "unknown" && { version: "" }) };
      if (!known) facts.add({ ...copy, ...unread, due: true, handled: null });
      else if (changes) facts.save({ ...known, ...changes } as Fact);
    }
  });
}
