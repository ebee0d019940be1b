import type { Voice } from "../../core/intake/batch.js";
import type { CommandAnswer } from "../../core/intake/comment-commands.js";
import type { Post } from "../../core/model/facts.js";
import type { Write } from "../../core/model/outbox.js";
import { loadCard } from "../../core/rules/cards/lookups.js";
import { sayIn } from "../../core/rules/cards/messages.js";
import { turnJustNow } from "../../core/rules/cards/turn.js";
import { liveCardOf } from "../../core/rules/timeline/tenures.js";
import { paragraphs } from "../../core/text/plain.js";
import type { RepoScope } from "../scope.js";
import { describeSettingsError, describeTurn, safe } from "./wording.js";

const write = ({ context, repo }: RepoScope, number: number, what: Write): void =>
  sayIn(context, { repoId: repo.id, number }, what);

/** A mistake in the settings may be why no card was made, and then no status tells of it. */
function settingsMistake({ context, repo }: RepoScope, number: number): string {
  const error = context.store.repos.get(repo.id)?.settingsError;
  return error && !liveCardOf(context, { repoId: repo.id, number }) ? describeSettingsError(error) : "";
}

/**
 * One answer for all the commands of a post: a reaction, unless there is something to read. A thumb, like a reply's
 * note, tells any board that the post is dealt with, so a post whose real answer is still to come gets eyes.
 */
function answerCommands(scope: RepoScope, post: Post, answers: CommandAnswer[], isForAgent: boolean): void {
  const { context } = scope;
  const { number, id, threadId } = post.posting;
  const spoken = answers.filter((answer) => answer !== null);
  const isOpen = isForAgent || spoken.some(({ isOwed }) => isOwed);
  // Feedback gets its own reaction.
  if (spoken.length === 0 && isForAgent) return;
  // A review takes no reaction.
  if (post.kind !== "review" && spoken.every(({ worked }) => worked))
    return void write(scope, number, { kind: "reaction", number, on: post.kind, id, content: isOpen ? "eyes" : "+1" });
  if (spoken.length > 0 && spoken.every(({ isOwed }) => isOwed)) return;
  const cardId = spoken.findLast(({ card }) => card !== undefined)?.card;
  const card = cardId === undefined ? null : loadCard(context, cardId);
  const body = paragraphs(
    // A refusal may repeat what was typed.
    ...spoken.map(({ text, refused }) => (refused ? safe(text) : text)),
    card && describeTurn(scope, card, turnJustNow),
    spoken.some(({ refused }) => refused) && settingsMistake(scope, number),
  );
  const said = { number, body: body || "Noted.", answers: isOpen ? [] : [`${post.key}@${post.version}`] };
  write(scope, number, threadId ? { kind: "reply", threadId, ...said } : { kind: "comment", ...said });
}

export const voiceOf = (scope: RepoScope): Voice => ({
  answer: (post, answers, isForAgent = false) => answerCommands(scope, post, answers, isForAgent),
  explain: ({ number }, text) =>
    write(scope, number, { kind: "comment", number, body: paragraphs(safe(text), settingsMistake(scope, number)) }),
});
