import { enqueue, loadCard } from "../../core/context.js";
import type { CommandAnswer } from "../../core/feedback/commands.js";
import type { Write } from "../../core/outbox.js";
import { paragraphs } from "../../core/text.js";
import type { Command } from "../../core/words/command-parser.js";
import type { Post } from "../reading/posts.js";
import type { RepoScope } from "../scope.js";
import { describeSettingsError, describeTurn, safe } from "./wording.js";

function write({ context, repo }: RepoScope, number: number, what: Write): void {
  enqueue(context, `${repo.id}#${number}`, { ...what, repoId: repo.id });
}

export function explainOnIssue(
  scope: RepoScope,
  number: number,
  text: string,
  settingsError: string | null = null,
): void {
  const body = paragraphs(safe(text), settingsError && describeSettingsError(settingsError));
  write(scope, number, { kind: "comment", number, body });
}

/** One answer for all the commands of a post. Feedback gets its own reaction, and the author's reply later. */
export function answerCommands(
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
  const settingsError = starts && scope.context.store.repos.get(scope.repo.id)?.settingsError;
  const body = paragraphs(
    // A refusal may repeat what was typed.
    ...spoken.map(({ text, refused }) => (refused ? safe(text) : text)),
    cardId !== undefined && describeTurn(scope.context, loadCard(scope.context, cardId)),
    settingsError && describeSettingsError(settingsError),
  );
  write(scope, number, threadId ? { kind: "reply", number, threadId, body } : { kind: "comment", number, body });
}

/** Commands that were meant for how things stood before a card was made must not act on that card. */
export function answerMissed(scope: RepoScope, post: Post, commands: Command[]): void {
  const answers = commands.flatMap(({ name }) => {
    const text = `\`/kanban ${name}\` did nothing. It was heard only after a later request, so repeat it if it still applies.`;
    // A note is kept as context all the same.
    return name === null || name === "note" ? [] : [{ text }];
  });
  if (answers.length > 0) answerCommands(scope, post, answers, { isFeedback: false, starts: false });
}

/** The writer's own words were never heard, so they must not be dropped in silence. */
export function answerForeignEdit(scope: RepoScope, post: Post): void {
  const text = `[This comment](${post.posting.url}) was not taken, since a bot or someone without write access has edited it. Say it again if it still applies.`;
  answerCommands(scope, post, [{ text }], { isFeedback: false, starts: false });
}
