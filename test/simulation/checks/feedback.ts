/** Promise 1: no feedback is lost. */

import { ciReport, tagOfItem, WRITERS } from "../record.js";
import { isFinished, isOpen } from "../watcher.js";
import { failuresOn, openPullOf } from "./github.js";

const hasSucceeded = (cards, { id }) =>
  cards.some(({ runs }) => runs.some((run) => run.id === id && run.state === "succeeded"));

/** A card with no issue and no pull request has only itself to show how an item ended. */
function endedOnCard(watcher, { tag, card }) {
  const itemIn = ({ feedback }) => feedback.find(({ body }) => body.includes(tag));
  const view = watcher.history(card).find((each) => itemIn(each)?.outcome && itemIn(each).outcome !== "ignored");
  return view !== undefined && view.issue === null && view.pull_request === null;
}

/** Only a successful run's own word makes context of feedback, and never of what is surely for the author. */
function wasSetAside({ record, cards, watcher }, { tag, isDirected }) {
  const run = record.runs.find((each) => each.setAside.includes(tag) && hasSucceeded(cards, each));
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
  if (endedOnCard(watcher, { tag, card: cardId })) return "ended on a card that is not on GitHub";
  const isShrug = ({ body }) =>
    body.split("\n> ").some((part) => part.includes(tag) && part.includes("Left unanswered"));
  const wasSkipped = record.runs.some((run) => run.skipped.includes(tag) && hasSucceeded(cards, run));
  if (wasSkipped && said.some(isShrug)) return "reported unanswered";
  const hasFinished = watcher.history(cardId).some((view) => isFinished(view) || view.plan?.accepted_by);
  const ending = watcher.card(cardId).plan?.accepted_by ? "accepted" : "finished";
  if (hasFinished && saying(`was ${ending} before`, tag)) return "reported overtaken";
  const wasMerged = watcher.history(cardId).some((view) => view.pull_request_state === "merged");
  if (wasMerged && saying("was merged before", tag)) return "reported overtaken";
  const isWaiting = (card, state) =>
    state === "pending" ||
    (state === "screening" && (card.paused || card.hold.reason === "awaiting_allow")) ||
    (state === "delivered" && card.hold.reason === "awaiting_allow");
  const waits = (card) => card.feedback.some(({ state, body }) => isWaiting(card, state) && body.includes(tag));
  if (cards.some((card) => card.hold && waits(card))) return "waiting on a held card";
  const refusal = refusals.findIndex((post) => post.number === number && post.id > id);
  if (kind !== "revise" || !hasFinished || refusal < 0) return null;
  refusals.splice(refusal, 1);
  return "refused";
}

function feedbackEnds(end) {
  const { record, said } = end;
  const refusals = said.filter(({ body }) => body.includes("/kanban revise` did nothing"));
  for (const post of record.posts.filter(({ meant }) => meant === "feedback")) {
    const fate = post.withdrawn ? "withdrawn" : fateOf(end, post, refusals);
    if (fate) record.count(`feedback: ${fate}`);
    else record.broken(1, `${post.tag}, a ${post.kind} by ${post.by}, is not answered, withdrawn or waiting.`);
  }
}

/** GitHub's times are whole seconds, so they cannot order a comment and a pull request's change within one. */
function isTied(repo, card, { id }) {
  const { createdAt } = repo.comments.find((comment) => comment.id === id);
  const pulls = repo.pulls.filter(({ head }) => head === card.branch);
  const linkings = card.events.filter(({ kind }) => kind === "pr_linked").map(({ at }) => at.replace(/\.\d+/, ""));
  const changes = pulls.flatMap((pull) => [pull, ...pull.events]).map((change) => change.createdAt);
  return [...changes, ...linkings].includes(createdAt);
}

function contextIsKept({ record, cards, repo, watcher }) {
  for (const post of record.posts.filter(({ meant, withdrawn }) => meant === "context" && !withdrawn)) {
    const card = cards.find(({ id }) => id === post.card);
    // A finished card has no later prompt to put it in.
    if (watcher.history(card.id).some(isFinished)) continue;
    const has = (entries) => entries.some(({ body }) => body.includes(post.tag));
    const said = `${post.tag}, said beside the pull request of K${card.id},`;
    if (has(card.context)) record.count("context: kept");
    else if (!has(card.feedback)) record.broken(1, `${said} is not on the card.`);
    // Where the board could not know that a pull request was open, acting is the side that loses nothing.
    else if (post.isEarly || isTied(repo, card, post)) record.count("context: taken as feedback in doubt");
    else record.broken(1, `${said} was taken as feedback.`);
  }
}

function nothingWaitsInVain({ record, cards }) {
  const standing = record.posts.filter(({ withdrawn }) => !withdrawn).map(({ tag }) => tag);
  for (const card of cards) {
    const open = card.feedback.filter(isOpen);
    if (open.length > 0 && !card.hold) record.broken(1, `K${card.id} rests in ${card.lane} with feedback open.`);
    for (const tag of open.flatMap((item) => tagOfItem(item) ?? [])) {
      if (!standing.includes(tag)) record.broken(1, `${tag} was edited or withdrawn, and still waits.`);
    }
  }
}

/** Only its author edits an issue here, so each edit of a writer's issue becomes the task. */
function editsAreHeard({ record, cards, repo }) {
  for (const card of cards.filter((each) => each.issue !== null && !isFinished(each))) {
    const { author, body, state } = repo.issue(card.issue);
    if (!WRITERS.includes(author) || state !== "open") continue;
    if (card.body !== body) record.broken(1, `#${card.issue} says "${body}", and K${card.id} has "${card.body}".`);
  }
}

function labelsAreHeard({ record, cards, repo, said }) {
  for (const { number, state, events } of repo.issues) {
    const labelledAt = events.findLastIndex(({ event }) => event === "labeled");
    const asked = WRITERS.includes(events[labelledAt]?.actor);
    const wasClosed = events.slice(labelledAt).some(({ event }) => event === "reopened");
    const asksAgain = ({ number: on, body }) =>
      on === number &&
      (body.includes("edited since it was labelled") || (wasClosed && body.includes("label on again")));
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

function conflictIsHeard({ record, repo, git, watcher }, card, { baseSha, headSha }) {
  if (git.mergeable(repo.id, baseSha, headSha)) return;
  const headOf = (item) =>
    watcher.history(card.id).find(({ feedback }) => feedback.some(({ id }) => id === item.id))?.head;
  const isThis = (item) => item.kind === "conflict" && item.author === "GitHub" && headOf(item) === headSha;
  if (card.feedback.some((item) => isThis(item) && item.state !== "withdrawn")) record.count("conflicts: heard");
  else record.broken(1, `K${card.id} has not heard of the conflict of ${headSha.slice(0, 7)}.`);
}

export function nothingLost(end) {
  feedbackEnds(end);
  contextIsKept(end);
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
