import type { Voice } from "../../core/intake/batch.js";
import type { CommandAnswer } from "../../core/intake/comment-commands.js";
import type { Post } from "../../core/model/facts.js";
import type { Write } from "../../core/model/outbox.js";
import { loadCard } from "../../core/rules/cards/lookups.js";
import { sayIn } from "../../core/rules/cards/messages.js";
import { turnJustNow } from "../../core/rules/cards/turn.js";
import { paragraphs } from "../../core/text/plain.js";
import type { RepoScope } from "../scope.js";
import { describeSettingsError, describeTurn, safe } from "./wording.js";

const write = ({ context, repo }: RepoScope, number: number, what: Write): void =>
  sayIn(context, { repoId: repo.id, number }, what);

/** One answer for all the commands of a post. Feedback gets its own reaction, and the author's reply later. */
function answerCommands(
  scope: RepoScope,
  post: Post,
  answers: CommandAnswer[],
  { isFeedback, starts }: { isFeedback: boolean; starts: boolean },
): void {
  const { number, id, threadId } = post.posting;
  const spoken = answers.filter((answer) => answer !== null);
  if (spoken.length === 0) {
    if (isFeedback) return;
    // A review takes no reaction.
    if (post.kind === "review") write(scope, number, { kind: "comment", number, body: "Noted." });
    else write(scope, number, { kind: "reaction", on: post.kind, id, content: "+1" });
    return;
  }
  const cardId = spoken.findLast(({ card }) => card !== undefined)?.card;
  const card = cardId === undefined ? null : loadCard(scope.context, cardId);
  const settingsError = starts && scope.context.store.repos.get(scope.repo.id)?.settingsError;
  const body = paragraphs(
    // A refusal may repeat what was typed.
    ...spoken.map(({ text, refused }) => (refused ? safe(text) : text)),
    card && describeTurn(scope, card, turnJustNow(scope.context, card)),
    settingsError && describeSettingsError(settingsError),
  );
  // Feedback counts as answered only once the author has.
  const said = { number, body, answers: isFeedback ? [] : [`${post.key}@${post.version}`] };
  write(scope, number, threadId ? { kind: "reply", threadId, ...said } : { kind: "comment", ...said });
}

export const voiceOf = (scope: RepoScope): Voice => ({
  answer: (post, answers, about = { isFeedback: false, starts: false }) => answerCommands(scope, post, answers, about),
  explain({ number }, text, starts = false) {
    const settingsError = starts && scope.context.store.repos.get(scope.repo.id)?.settingsError;
    const body = paragraphs(safe(text), settingsError && describeSettingsError(settingsError));
    if (body !== "") write(scope, number, { kind: "comment", number, body });
  },
});
