/** Turns the `/kanban` lines of a writer's post into commands. */

import { apply } from "../door/apply.js";
import { type Actor, cardName } from "../model/card.js";
import type { Post } from "../model/facts.js";
import { isFinished } from "../model/lanes.js";
import type { Context } from "../ports/context.js";
import { loadCard, takesFeedback } from "../rules/cards/lookups.js";
import type { Command, Outcome } from "../rules/commands/command.js";
import { COMMENT_WORDS, type CommentWord, commandTable, usageOf } from "../rules/commands/comment-words.js";
import { whyNoFeedback } from "../rules/commands/conditions.js";
import { type CommandLine, readStartOptions, type StartOptions } from "../rules/commands/parser.js";
import { isCarriedOut } from "../rules/plans/amendments.js";
import { stepsGoingOn } from "../rules/plans/view.js";
import { proposeLesson } from "../rules/repos/lessons.js";
import { holderOf } from "../rules/timeline/tenures.js";
import { code } from "../text/markdown.js";
import { BoardError, refusal } from "../tools/errors.js";
import { askIn, questionOf } from "./asks.js";
import {
  adoptPullRequest,
  type IssueOpening,
  type PullOpening,
  reviewPullRequest,
  startIssue,
  type Taken,
} from "./opening.js";
import { argumentsOf, wordOnLine, wordsIn } from "./post-words.js";
import type { Acceptance } from "./queries.js";
import { reviseSteps } from "./revisions.js";

/** A command that needs no words gives null. */
export type CommandAnswer = {
  text: string;
  /** Asks for that card's state to be told after the text. */
  card?: number;
  refused?: boolean;
  /** It did just what it says, so a reaction can stand for the text. */
  worked?: boolean;
  /** Its real answer is still to come. */
  isOwed?: boolean;
} | null;

/** Who gave a command, where, and what GitHub has said that it depends on. */
export interface CommandScene extends Partial<Acceptance> {
  /** As of the post. */
  context: Context;
  by: Actor;
  post: Post;
  /** The card that it was said to. A command that makes one sets it for those that follow. */
  cardId: number | null;
  opening?: IssueOpening | PullOpening;
}

function open(scene: CommandScene, name: string, options: StartOptions, typed: string): Taken {
  const { context, by, post, opening } = scene;
  if (!opening) throw refusal("GitHub does not have this conversation any more.");
  if ("found" in opening && name === "adopt") return adoptPullRequest(context, by, opening);
  if ("found" in opening)
    return reviewPullRequest(context, by, opening, typed ? { request: { body: typed, posting: post.posting } } : {});
  return {
    result: "done",
    message: "Started.",
    card: startIssue(context, by, opening, { ...options, plan: name === "plan" }),
  };
}

function fitsUsage(name: string, { takes }: CommentWord, argument: string): boolean {
  // "/kanban cancel the rename" must not give up the whole card.
  if (takes === "nothing") return argument === "" || name !== "cancel";
  if (takes === "flag" || takes === "optional text") return true;
  if (takes === "options") return readStartOptions(argument) !== null;
  if (argument === "") return takes === "optional word";
  return takes === "text" || !/\s/.test(argument);
}

const didNothing = (name: string, why: string): string => `${code(`/kanban ${name}`)} did nothing. ${why}`;

function perform(scene: CommandScene, name: string, word: CommentWord, typed: string): CommandAnswer {
  const { context, post } = scene;
  const place = post.isPull ? "pull request" : "issue";
  const { on, takes, command, field } = word;
  if (name === "help") return { text: commandTable() };
  if (!fitsUsage(name, word, typed)) throw refusal(`It is written ${code(usageOf(name))}.`);
  if (name === "remember") {
    const { key, version, posting } = post;
    proposeLesson(context, post.repoId, typed, posting, `${key}@${version}`);
    return { text: "The lesson is being proposed.", worked: true, isOwed: true };
  }
  if (name === "ask") {
    askIn(context, post, questionOf(post));
    return { text: "The answer follows.", worked: true, isOwed: true };
  }
  const argument = takes === "text" ? typed : typed.replace(/^[`@]|`?\.?$/g, "");
  // Only the bare word, since "retry fresh install" must throw nothing away.
  const isFlagged = takes === "flag" && argument.replace(/^-+/, "").toLowerCase() === field;
  const isUnread = typed !== "" && (takes === "nothing" || (takes === "flag" && !isFlagged));
  const unread = isUnread ? " The words after the command were not passed on." : "";
  // Whoever stops a plan must read that its steps go on.
  const stopsPlan = (id: number): boolean =>
    wordOnLine({ name, argument })?.stops === true && stepsGoingOn(context, loadCard(context, id)) !== null;
  const answer = ({ result, message }: Outcome, card: number): CommandAnswer =>
    result === "unchanged"
      ? { text: didNothing(name, message), refused: true, card }
      : { text: message + unread, card, worked: result === "done" && !isUnread && !stopsPlan(card) };

  if (on !== "card") {
    if (on !== place) throw refusal(`It works only on ${on === "issue" ? "an issue" : "a pull request"}.`);
    const opened = open(scene, name, (takes === "options" && readStartOptions(typed)) || {}, typed);
    scene.cardId = opened.card;
    return answer(opened, opened.card);
  }
  const card = name === "status" ? holderOf(context, post) : context.store.cards.get(scene.cardId ?? 0);
  const opener = code(usageOf(post.isPull ? "adopt" : "start"));
  if (!card) throw refusal(`This ${place} has no card. ${opener} makes one.`);
  if (name === "revise" && isFinished(card))
    throw refusal(`${cardName(card)} is ${card.lane}. ${opener} makes a new card while the ${place} is open.`);
  if (name === "revise" && isCarriedOut(card))
    return typed === argumentsOf(wordsIn(post), name)[0]
      ? { text: reviseSteps(context, post, card, scene.writable) }
      : null;
  if (name === "revise" && !takesFeedback(context, card)) throw refusal(whyNoFeedback(card));
  if (!command) return name === "status" ? { text: unread.trim(), card: card.id } : null;

  // Stopping an agent must always work, whatever has happened since.
  const seen = name === "cancel" ? undefined : { at: post.at, pushed: scene.pushed };
  const fields = field && { [field]: takes === "flag" ? isFlagged : argument };
  const outcome = apply(context, scene.by, card.id, {
    name: command,
    seen,
    inLedger: true,
    posting: post.posting,
    writable: scene.writable,
    ...fields,
  } as Command);
  if (isFlagged && outcome.result === "done") return answer({ ...outcome, message: "Starting over." }, card.id);
  if (name === "cancel" && outcome.result === "done") return answer({ ...outcome, message: "Cancelled." }, card.id);
  return command === "comment" ? null : answer(outcome, card.id);
}

export const superseded = ({ name }: CommandLine, because: string): CommandAnswer => ({
  text: didNothing(name ?? "", because) + (name === "steer" ? " Its words are kept as feedback." : ""),
  refused: true,
});

/** A refusal changes nothing, and is the answer. */
export function runCommand(scene: CommandScene, line: CommandLine): CommandAnswer {
  if (line.name === null) return { text: line.hint, refused: true };
  const { name, argument } = line;
  try {
    const word = COMMENT_WORDS.get(name);
    return word ? perform(scene, name, word, argument) : null;
  } catch (error) {
    if (!(error instanceof BoardError)) throw error;
    return { text: didNothing(name, error.message), refused: true };
  }
}
