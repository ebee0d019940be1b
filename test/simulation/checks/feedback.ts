/** Promise 1: no feedback is lost. */

import { SECOND } from "../../support/clock.js";
import { ciReport, tagOfItem, WRITERS } from "../record.js";
import { isFinished, isOpen } from "../watcher.js";
import { failuresOn, isStatus, openPullOf } from "./github.js";
import { meaningOf } from "./meaning.js";
import { precedes, pullsOf } from "./timeline.js";

const hasSucceeded = (cards, { id }) =>
  cards.some(({ runs }) => runs.some((run) => run.id === id && run.state === "succeeded"));

/** A card with no issue and no pull request has only itself to show how an item ended. */
function endedOnCard({ watcher, departed }, { tag, card }) {
  const itemIn = ({ feedback }) => feedback.find(({ body }) => body.includes(tag));
  const view = watcher.history(card).find((each) => itemIn(each)?.outcome && itemIn(each).outcome !== "ignored");
  return view !== undefined && (view.issue === null || departed.has(view.issue)) && view.pull_request === null;
}

/** Its work was shown for allowing, and what it said of items without that work counted at once. */
const wasHeld = ({ watcher }, { id, card }) =>
  watcher.history(card).some(({ hold, runs }) => hold?.reason === "awaiting_allow" && runs.at(-1).id === id) ||
  // No view has a hold that ends in the commit that began it.
  watcher
    .card(card)
    .events.some(
      ({ kind, data }, at, all) => kind === "run_ended" && data.run === id && all[at - 1].kind === "allow_requested",
    );

/** Only a finished run's own word makes context of feedback, and never of what is surely for the author. */
function wasSetAside(end, { tag, isDirected }) {
  const { record, cards, watcher } = end;
  const run = record.runs.find(
    (each) => each.setAside.includes(tag) && (hasSucceeded(cards, each) || wasHeld(end, each)),
  );
  if (!run || isDirected) return null;
  const { role } = watcher.card(run.card).runs.find(({ id }) => id === run.id);
  const reason = role === "screener" ? "screened" : "ignored";
  const { context } = cards.find(({ id }) => id === run.card);
  return context.some((each) => each.reason === reason && each.body.includes(tag)) ? reason : null;
}

/** `refusals` are those that no other `/kanban revise` has been matched with yet. */
function fateOf(end, post, refusals) {
  const { record, cards, said, watcher } = end;
  const { id, tag, kind, number, card: cardId } = post;
  const saying = (...parts) => said.some(({ body }) => parts.every((part) => body.includes(part)));
  if (saying(` to ${tag}]`)) return "answered";
  const reason = wasSetAside(end, post);
  if (reason) return `${reason}, and kept as context`;
  if (endedOnCard(end, post)) return "ended on a card that is not on GitHub";
  const isShrug = ({ body }) =>
    body.split("\n> ").some((part) => part.includes(tag) && part.includes("Left unanswered"));
  const wasSkipped = record.runs.some((run) => run.skipped.includes(tag) && hasSucceeded(cards, run));
  if (wasSkipped && said.some(isShrug)) return "reported unanswered";
  const card = watcher.card(cardId);
  const hasFinished = end.timeline.endingsOf(card).length > 0 || card.plan?.accepted_by;
  const ending = card.plan?.accepted_by ? "accepted" : "finished";
  if (hasFinished && saying(`was ${ending} before`, tag)) return "reported overtaken";
  const wasMerged = end.timeline.events(pullsOf(card), "merged").length > 0;
  if (wasMerged && saying("was merged before", tag)) return "reported overtaken";
  const isWaiting = ({ paused, hold }, state) =>
    state === "pending" ||
    (state === "screening" && (paused || hold.reason === "awaiting_allow")) ||
    (state === "delivered" && hold.reason === "awaiting_allow");
  const waits = (each) => each.feedback.some(({ state, body }) => isWaiting(each, state) && body.includes(tag));
  if (cards.some((each) => each.hold && waits(each))) return "waiting on a held card";
  const refusal = refusals.findIndex((post) => post.number === number && post.id > id);
  if (kind !== "revise" || !hasFinished || refusal < 0) return null;
  refusals.splice(refusal, 1);
  return "refused";
}

const describePost = ({ repo }, { tag, kind, by, number, card }) =>
  `${tag}, a ${kind} by ${by}${number ? ` on ${repo.name}#${number}` : ""} for K${card},`;

/**
 * What a run was given stays feedback. That may happen while the news of an open pull request is still on its way:
 * until the App shows its status there, or at any time after a reopening, of which it gives no such sign.
 */
function wasGivenFirst({ watcher, said, timeline }, { pull, card, versions }) {
  const isGiven = ({ state, body }) => state === "delivered" && versions.some(({ tag }) => body.includes(tag));
  // A run has its items from its claim on, though it may be ended before its agent starts.
  const given = watcher.history(card).find(({ feedback }) => feedback.some(isGiven));
  if (!given) return false;
  const hadOwner = timeline.cards.some((other) => other.id !== card && pullsOf(other).includes(pull));
  if (hadOwner || timeline.events([pull], "reopened").length > 0) return true;
  const status = said.find((post) => post.number === pull && isStatus(post));
  return Date.parse(given.events.at(-1).at) < Date.parse(status?.createdAt) + SECOND;
}

function contextIsKept(end, post) {
  const { record, cards, timeline } = end;
  const card = cards.find(({ id }) => id === post.card);
  // A finished card has no later prompt to put it in.
  if (timeline.endingsOf(card).length > 0) return;
  const has = (entries) => entries.some(({ body }) => body.includes(post.tag));
  const said = `${describePost(end, post)} said beside its pull request,`;
  if (has(card.context)) record.count("context: kept");
  else if (!has(card.feedback)) record.broken(1, `${said} is not on the card.`);
  else if (post.meant === "either") record.count("context: taken as feedback, where the times leave it open");
  else if (wasGivenFirst(end, post)) record.count("context: given to a run before the news came");
  else record.broken(1, `${said} was taken as feedback.`);
}

function postsEnd(end) {
  const { record, said, posts, timeline } = end;
  const refusals = said.filter(({ body }) => /\/kanban (revise|steer)` did nothing/.test(body));
  for (const each of posts) {
    const post = { ...each, ...meaningOf(timeline, each) };
    if (post.meant === "feedback") {
      const fate = post.withdrawn ? "withdrawn" : fateOf(end, post, refusals);
      if (fate) record.count(`feedback: ${fate}`);
      else record.broken(1, `${describePost(end, post)} is not answered, withdrawn or waiting.`);
    } else if (post.meant && !post.withdrawn) contextIsKept(end, post);
  }
}

/** Where the webhook is lost, a deletion is found only in the conversations of an unfinished card. */
function deletedWordsGo({ record, cards, said, posts, departed }) {
  for (const { number, versions } of posts.filter((post) => post.isDeleted && !departed.has(post.number))) {
    const card = cards.find((each) => !isFinished(each) && [each.issue, each.pull_request?.number].includes(number));
    if (!card) continue;
    record.count("deleted comments looked for");
    for (const { tag } of versions) {
      const quotes = (text) => text.includes(`change ${tag}`);
      if (quotes(JSON.stringify(card))) record.broken(6, `${tag} was deleted, and K${card.id} still has its words.`);
      if (said.some(({ body }) => quotes(body))) record.broken(6, `${tag} was deleted, and the App still quotes it.`);
    }
  }
}

function nothingWaitsInVain({ record, cards, posts, departed }) {
  // The last edit or deletion on an issue that has gone may never have been told.
  const standing = posts.flatMap(({ number, tag, withdrawn, versions }) =>
    departed.has(number) ? versions.map((version) => version.tag) : withdrawn ? [] : tag,
  );
  for (const card of cards) {
    const open = card.feedback.filter(isOpen);
    if (open.length > 0 && !card.hold) record.broken(1, `K${card.id} rests in ${card.lane} with feedback open.`);
    for (const tag of open.flatMap((item) => tagOfItem(item) ?? [])) {
      if (!standing.includes(tag)) record.broken(1, `${tag} was edited or withdrawn, and still waits.`);
    }
  }
}

/** Only its author edits an issue here, so each edit of a writer's issue becomes the task. */
function editsAreHeard({ record, cards, repo, departed }) {
  for (const card of cards.filter((each) => each.issue !== null && !departed.has(each.issue) && !isFinished(each))) {
    const { author, body, state } = repo.issue(card.issue);
    if (!WRITERS.includes(author) || state !== "open") continue;
    if (card.body !== body) record.broken(1, `#${card.issue} says "${body}", and K${card.id} has "${card.body}".`);
  }
}

function labelsAreHeard({ record, cards, repo, said, timeline }) {
  for (const { number, state, events, edits } of repo.issues) {
    const labelledAt = events.findLastIndex(({ event }) => event === "labeled");
    const since = events.slice(labelledAt);
    const label = timeline.events([number], "labeled").at(-1);
    const isCancelled = label && timeline.cancelsOn(number).some((cancel) => !precedes(cancel, label));
    const hasMoved = since.some(({ event }) => event === "transferred");
    const asked = WRITERS.includes(events[labelledAt]?.actor) && !isCancelled && !hasMoved;
    const isReopened = since.some(({ event }) => event === "reopened");
    const asksAgain = ({ number: on, body }) =>
      on === number &&
      ((edits && /edited since (it was labelled|you asked)/.test(body)) ||
        (isReopened && body.includes("label on again")));
    const heard = cards.some(({ issue }) => issue === number) || said.some(asksAgain);
    if (asked && state === "open" && !heard) record.broken(1, `The label on #${number} got no card.`);
  }
}

function failuresAreHeard({ record, repo }, card, { headSha }) {
  const items = card.feedback.filter(({ kind, state }) => kind === "check" && state !== "withdrawn");
  const itemOf = (name) => items.find(({ body }) => body.includes(ciReport(name, headSha)));
  const failing = failuresOn(repo, headSha);
  // One head bounces once: a failure heard after the author has started on another is only named on the card.
  const hasBounced = record.runs.some(({ card: id, failures }) => id === card.id && failures.includes(headSha));
  for (const name of failing) {
    if (itemOf(name)) record.count("failed checks: given to the author");
    else if (hasBounced && card.checks.failed.includes(name)) record.count("failed checks: named after the bounce");
    else record.broken(1, `K${card.id} has not heard that ${name} failed on ${headSha.slice(0, 7)}.`);
  }
}

function conflictIsHeard({ record, repo, git, watcher }, card, { base, baseSha, headSha }) {
  if (git.mergeable(repo.id, baseSha, headSha)) return;
  // A stacked card meets its base in a replay, which waits for the card below to pass, and for its own pause.
  const below = card.stacked_on && watcher.card(card.stacked_on);
  const isBehind =
    below && below.branch === base && below.lane !== "acceptance" && card.branch.startsWith("kanbounce/");
  if (isBehind || (card.paused && card.events.some(({ kind }) => kind === "stacked"))) return;
  const headOf = (item) =>
    watcher.history(card.id).find(({ feedback }) => feedback.some(({ id }) => id === item.id))?.head;
  // One that is still open has the author merge the base into whatever the head is by then.
  const isThis = (item) =>
    item.kind === "conflict" &&
    (item.author === "GitHub" || item.body.startsWith("Its commits conflict")) &&
    (headOf(item) === headSha || (isOpen(item) && item.author !== "GitHub"));
  if (card.feedback.some((item) => isThis(item) && item.state !== "withdrawn")) record.count("conflicts: heard");
  else record.broken(1, `K${card.id} has not heard of the conflict of ${headSha.slice(0, 7)}.`);
}

export function nothingLost(end) {
  postsEnd(end);
  deletedWordsGo(end);
  nothingWaitsInVain(end);
  editsAreHeard(end);
  labelsAreHeard(end);
  for (const card of end.cards.filter((each) => !isFinished(each))) {
    const pull = openPullOf(end.repo, card);
    if (!pull) continue;
    failuresAreHeard(end, card, pull);
    conflictIsHeard(end, card, pull);
  }
}
