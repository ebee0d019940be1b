/** Turns a post into commands, feedback and context. */

import { apply } from "../door/apply.js";
import { GITHUB, person } from "../model/actors.js";
import { type Card, planOf } from "../model/card.js";
import { type Fact, type Handling, type Meaning, type Post, sourceOf } from "../model/facts.js";
import type { Remark } from "../model/github.js";
import { covers, momentOf } from "../model/timeline.js";
import type { Context } from "../ports/context.js";
import { appNamesOf, loadCard, takesFeedback } from "../rules/cards/lookups.js";
import type { Command } from "../rules/commands/command.js";
import type { CommandLine } from "../rules/commands/parser.js";
import { mentionsAny } from "../rules/feedback/sorting.js";
import { allStepsOf, isCarriedOut } from "../rules/plans/amendments.js";
import { askToAcceptAgain } from "../rules/plans/restart.js";
import { withdrawLessons } from "../rules/repos/lessons.js";
import { asOf } from "../rules/timeline/moments.js";
import { holderOf, liveCardOf } from "../rules/timeline/tenures.js";
import { quotesOf, withoutQuotes } from "../text/quotes.js";
import { asksBesides, rewordQuestion } from "./asks.js";
import { type Batch, decideIn, deliverRemarks } from "./batch.js";
import { type CommandScene, runCommand, superseded } from "./comment-commands.js";
import type { Decision } from "./decide.js";
import { awaitsAdoption } from "./opening.js";
import { argumentsOf, isOpener, isUnheard, remarkOf, wordsIn } from "./post-words.js";
import { reviseAgain } from "./revisions.js";

/** The commands that leave a card in a state, which it must be in too if the board has missed them. */
const LASTING = ["cancel", "pause", "resume", "assign", "block", "unblock"];

const lasts = ({ name }: CommandLine): boolean => LASTING.includes(name ?? "");

const hasItem = ({ store }: Context, cardId: number | null | undefined, { key }: Post): boolean =>
  store.feedback.byKey(cardId ?? 0, key) !== undefined;

/** The card that had the conversation when the post was made. */
const cardAt = ({ store }: Context, post: Post): number | undefined =>
  store.tenures.in(post.repoId, post.number).findLast((tenure) => covers(tenure, momentOf(post)))?.cardId;

function tell(batch: Batch, cardId: number | null | undefined, post: Fact<Post>, hearing: Remark["hearing"]): void {
  const remark = remarkOf(post, hearing);
  if (!remark || !cardId) return;
  const together = batch.remarks.get(cardId) ?? [];
  together.push(remark);
  batch.remarks.set(cardId, together);
}

/** Passes the post's words to the card that they were said to, and to any that has the conversation since. */
function hear(batch: Batch, post: Fact<Post>, { cardId, heirId, meaning }: Decision): void {
  tell(batch, cardId, post, meaning === "feedback" || meaning === "overtaken" ? meaning : "elsewhere");
  tell(batch, heirId, post, "earlier");
}

/** An edit on an accepted plan amends it, however old the post is. */
function amend(batch: Batch, post: Fact<Post>, plan: Card): void {
  const { context, voice, calls } = batch;
  const text = reviseAgain(context, post, plan);
  const wasAmendment = context.store.comments.byKey(plan.id, post.key)?.why === "elsewhere";
  if (text) voice.answer(post, [{ text }]);
  else if (!wasAmendment && post.standing === "writer") calls.push(post);
  tell(batch, plan.id, post, "elsewhere");
}

/** An edit is for the card that is there now. It reopens that card's item, or makes one if it calls the App. */
function hearEdit(batch: Batch, post: Fact<Post>, decision: Decision): void {
  const { context } = batch;
  rewordQuestion(context, post);
  const card = holderOf(context, post);
  const words = wordsIn(post);
  const calls =
    argumentsOf(words, "revise", "steer").length > 0 || (!post.isPull && mentionsAny(words.rest, appNamesOf(context)));
  const item = context.store.feedback.byKey(card?.id ?? 0, post.key);
  // An item is withdrawn when its post turns out to have been said beside the pull request.
  const isItem = item !== undefined && (item.state !== "withdrawn" || decision.meaning !== "context");
  const isForAuthor = isItem || (calls && post.standing === "writer");
  if (card && takesFeedback(context, card) && isForAuthor) tell(batch, card.id, post, "feedback");
  else if (card && isCarriedOut(card) && post.changedAt > (planOf(card)?.accepted?.at ?? 0)) amend(batch, post, card);
  else {
    const wasInTime = !decision.heirId || cardAt(context, { ...post, at: post.changedAt }) === decision.cardId;
    hear(batch, post, wasInTime ? decision : { ...decision, cardId: null });
  }
}

function sceneOf({ context, findings }: Batch, post: Post, cardId: number | null): CommandScene {
  const { pushed, writable } = findings.acceptances.get(post.key) ?? {};
  const opening = findings.openings.get(post.key);
  return { context: asOf(context, momentOf(post)), by: person(post.actor), post, cardId, pushed, writable, opening };
}

/** Returns whether any of the post's commands found no unfinished card. */
function runCommands(batch: Batch, post: Fact<Post>, { cardId, commands }: Decision, isHeard: boolean): boolean {
  const { context, voice } = batch;
  const scene = sceneOf(batch, post, cardId);
  const wasAlone = !cardAt(context, post);
  // A steer needs its own words in the ledger. Otherwise the words need the card as the commands leave it.
  const steers = commands.some(({ line }) => line.name === "steer");
  if (steers && !isHeard) hear(batch, post, decideIn(batch, post));
  deliverRemarks(batch);
  const seqBefore = context.store.cards.get(cardId ?? 0)?.lastSeq;
  const answers = commands.flatMap(({ line, because }) =>
    // A note is kept as context all the same.
    because ? (line.name === "note" ? [] : [superseded(line, because)]) : [runCommand(scene, line)],
  );
  // Commands that are run again, and change nothing again, have had their answer.
  if (isHeard && context.store.cards.get(cardId ?? 0)?.lastSeq === seqBefore) return false;
  if (!steers && !isHeard) hear(batch, post, decideIn(batch, post));
  deliverRemarks(batch);
  const words = wordsIn(post);
  const isKept = context.store.comments.byKey(scene.cardId ?? 0, post.key)?.why === "elsewhere";
  const card = context.store.cards.get(scene.cardId ?? 0);
  const amends = card !== undefined && isCarriedOut(card);
  if (isKept && words.commands.some(({ name }) => name === "accept"))
    answers.push({
      text: `The words beside the command ${amends ? "reach the plan's steps in this repository" : "are kept only as context"}.`,
    });
  const isFeedback =
    !amends && (argumentsOf(words, "revise", "steer").length > 0 || hasItem(context, scene.cardId, post));
  // The refusal of a command is no answer to the words beside it, which a card may yet inherit with the pull request.
  const isLeftOpen =
    !card &&
    post.isPull &&
    words.rest !== "" &&
    answers.some((answer) => answer?.refused) &&
    !words.commands.some((line) => isOpener(post, line));
  if (answers.length > 0) voice.answer(post, answers, isFeedback || isLeftOpen || asksBesides(context, post));
  return wasAlone && scene.cardId === cardId && commands.some(({ line, because }) => lasts(line) && !because);
}

/** For a post that was answered after this board's backup was made, or by another board. Nothing is said or run again. */
function replay(batch: Batch, post: Fact<Post>, { cardId, heirId, commands }: Decision): void {
  const scene = sceneOf(batch, post, cardId);
  const remark = remarkOf(post, "elsewhere");
  deliverRemarks(batch);
  if (cardId && remark?.kind === "review")
    apply(scene.context, GITHUB, cardId, { name: "remarks_read", remarks: [{ ...remark, text: "", revision: "" }] });
  for (const { line, because } of commands) {
    const handsOver =
      line.name === "adopt" &&
      scene.opening &&
      "found" in scene.opening &&
      awaitsAdoption(scene.context, scene.opening);
    const wasDropped =
      line.name === "start" && scene.opening && "rivals" in scene.opening && scene.opening.wasTakenHere;
    const hadCard = wasDropped || holderOf(scene.context, post);
    const restarts = !post.isPull && isOpener(post, line) && hadCard && !liveCardOf(scene.context, post);
    // The App's answer on a plan only says that its steps were told.
    const revises = line.name === "revise" && cardId !== null && isCarriedOut(loadCard(scene.context, cardId));
    if (!because && (lasts(line) || handsOver || restarts || revises)) runCommand(scene, line);
    if (line.name === "accept" && cardId !== null) askToAcceptAgain(scene.context, loadCard(scene.context, cardId));
  }
  tell(batch, heirId ?? scene.cardId, post, "earlier");
  const wasFeedback = commands.every(({ line }) => ["revise", "steer", "retry"].includes(line.name ?? ""));
  if (cardId && wasFeedback && remark?.source === "person")
    apply(scene.context, GITHUB, cardId, { name: "answer_found" });
}

/** Returns whether the post's commands await a card. */
function takeNewPost(batch: Batch, post: Fact<Post>, decision: Decision): boolean {
  const { context, voice, calls, requests } = batch;
  const isStale =
    decision.isHistory || decision.heirId !== undefined || requests.some(({ number }) => number === post.number);
  if (post.editor === "foreign") {
    const text = `[This comment](${post.posting.url}) was not taken, since a bot or someone without write access has edited it. Say it again if it still applies.`;
    if (sourceOf(post.standing) && !isStale) voice.answer(post, [{ text }]);
  } else if (post.isAnswered) replay(batch, post, decision);
  else if (decision.commands.length > 0) {
    if (!isStale && asksBesides(context, post)) calls.push(post);
    return runCommands(batch, post, decision, false);
  } else {
    hear(batch, post, decision);
    const card = context.store.cards.get(decision.cardId ?? 0);
    const isOwedWord = (card && isCarriedOut(card)) || mentionsAny(wordsIn(post).rest, appNamesOf(context));
    if (post.standing === "writer" && !isStale && isOwedWord) calls.push(post);
  }
  return false;
}

const asksOfAuthor = (meaning: Meaning | null): boolean => meaning === "feedback" || meaning === "overtaken";

/** Whether its commands were run for a card that had been finished by then. An edit gives no command. */
function wentAstray({ store }: Context, post: Post, { cardId }: Handling): boolean {
  const tenures = store.tenures.in(post.repoId, post.number).filter((tenure) => tenure.cardId === cardId);
  return tenures.length > 0 && tenures.every(({ ended }) => ended && ended.at < post.at) && !post.formerBodies?.length;
}

/** The board has learned of something older. What an agent was given to answer meanwhile stays as it is. */
function retakePost(batch: Batch, post: Fact<Post>, was: Handling, decision: Decision): boolean {
  const { context } = batch;
  const item = context.store.feedback.byKey(was.cardId ?? 0, post.key);
  const run = context.store.runs.get(item?.runId ?? 0);
  const wasGiven = post.isAnswered || (run !== undefined && run.role !== "screener");
  const hasMoved = was.cardId !== decision.cardId;
  if (!wasGiven && (hasMoved || asksOfAuthor(was.meaning) !== asksOfAuthor(decision.meaning))) {
    if (hasMoved) tell(batch, was.cardId, post, "elsewhere");
    hear(batch, post, decision);
  }
  if (!(was.awaitsCard || (hasMoved && wentAstray(context, post, was))) || !cardAt(context, post))
    return was.awaitsCard === true;
  const commands = decision.commands.filter(({ line, because }) => lasts(line) && !because);
  runCommands(batch, post, { ...decision, commands }, true);
  return false;
}

/** Each card that has had the conversation or its questions, and each step of such a plan, may have the post's words. */
function endPost({ context }: Batch, post: Fact<Post>): void {
  const { facts, tenures } = context.store;
  const { key, posting, at, body, formerBodies = [] } = post;
  const texts = [body, ...formerBodies].flatMap((text) => {
    const { commands, rest } = wordsIn({ body: text, standing: "writer" });
    return [text, rest, ...commands.flatMap((line) => (line.name === null ? [] : line.argument))];
  });
  const command: Command =
    post.ending === "deleted"
      ? { name: "post_deleted", key, posting, at, texts }
      : { name: "post_dismissed", key, reviewId: posting.reviewId ?? posting.id };
  const holders = tenures.in(post.repoId, post.number).map(({ cardId }) => loadCard(context, cardId));
  const asking = context.store.cards.askedIn(post.repoId, post.number);
  const cards = [...holders.flatMap((card) => [card, ...allStepsOf(context, card)]), ...(asking ? [asking] : [])];
  for (const id of new Set(cards.map((card) => card.id))) apply(context, GITHUB, id, command);
  if (post.ending !== "deleted") return;
  if (body !== "") withdrawLessons(context, post.repoId, posting);
  facts.save({ ...post, due: false, body: "", formerBodies: [], posting: { ...posting, thread: undefined } });
  const quotes = quotesOf(texts);
  for (const other of posting.threadId === undefined ? [] : facts.postsIn(post.repoId, post.number)) {
    const thread = other.posting.thread?.filter((each) => withoutQuotes(each.body, quotes) === each.body);
    if (thread) facts.save({ ...other, posting: { ...other.posting, thread } });
  }
}

function noteEditor({ context }: Batch, post: Fact<Post>): boolean {
  const awaitsEditor = post.editor === "unknown" && !post.ending;
  const card = holderOf(context, post);
  if (card && awaitsEditor !== (post.handled?.awaitsEditor === true))
    apply(context, GITHUB, card.id, { name: "editor_read", url: post.posting.url, isKnown: !awaitsEditor });
  return awaitsEditor;
}

export function takePost(batch: Batch, post: Fact<Post>): Handling {
  const was = post.handled ?? { version: "", cardId: null, meaning: "context" };
  const awaitsEditor = noteEditor(batch, post);
  if (post.ending) {
    deliverRemarks(batch);
    endPost(batch, post);
  }
  if (post.ending || awaitsEditor) return { ...was, awaitsEditor, awaitsCard: false };
  const decision = decideIn(batch, post);
  let awaitsCard = false;
  if (isUnheard(post)) awaitsCard = takeNewPost(batch, post, decision);
  else if (was.version !== post.version && post.editor === "trusted") hearEdit(batch, post, decision);
  else if (was.meaning === null) return { ...was, version: post.version, awaitsEditor };
  else awaitsCard = retakePost(batch, post, was, decision);
  const { cardId, meaning } = decision.commands.length > 0 ? decideIn(batch, post) : decision;
  const wasHistory = decision.isHistory && (isUnheard(post) || was.wasHistory);
  return { version: post.version, cardId, meaning, awaitsCard, ...(wasHistory && { wasHistory }) };
}
