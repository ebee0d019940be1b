/** Promise 6, for "passed" and "Merge it". */

import { SECOND } from "../../support/clock.js";
import { WRITERS } from "../record.js";
import { isFinished, isOpen } from "../watcher.js";
import { failuresOn, issueOf, objectionsTo, openPullOf, ownChecks, ownsPull, statusOf } from "./github.js";

const secondOf = (time) => Math.floor(time / SECOND);

function reviewerApproved({ record, git }, card) {
  const isOwn = ({ id }) =>
    card.runs.some((run) => run.id === id && run.profile === card.reviewer && run.state === "succeeded");
  const last = record.runs.findLast((run) => run.verdict && git.alike(card.head).includes(run.commit) && isOwn(run));
  return last?.verdict === "approve";
}

function personAccepted(scene, card) {
  const { record, git, commands } = scene;
  if (record.operatorAccepts.some(({ card: id, head }) => id === card.id && git.alike(card.head).includes(head)))
    return true;
  const tookEffect = (by) => card.events.some(({ kind, data }) => kind === "accepted" && data.by === by);
  const couldSee = (at) => git.alike(card.head).some((sha) => secondOf(git.pushedAt.get(sha)) <= secondOf(at));
  const places = [
    issueOf(scene, card),
    ...card.events.filter(({ kind }) => kind === "pr_linked").map(({ data }) => data.number),
  ];
  return commands.some(
    ({ name, by, number, at }) =>
      name === "accept" && WRITERS.includes(by) && places.includes(number) && couldSee(at) && tookEffect(by),
  );
}

const approvalsOf = ({ record, git }, card) =>
  record.approvals.filter(({ commitId }) => git.alike(card.head).includes(commitId));

/** Until all is at rest, an approval that was dismissed or replaced counts while the card has not heard so. */
function writerApproved(world, card, atRest) {
  const isReplaced = ({ id, number, author }) =>
    objectionsTo(world.repo, number).some((later) => later.author === author && later.id > id);
  const hasHeard = ({ author }) => {
    const last = card.events.findLast(({ kind, data }) => kind === "approvals_changed" && data.by === author);
    return atRest || (last !== undefined && last.data.verdict !== "approve");
  };
  const stands = (review) => review.state === "approved" && !isReplaced(review);
  return approvalsOf(world, card).some((review) => stands(review) || !hasHeard(review));
}

const hasPassed = (world, card, atRest) =>
  reviewerApproved(world, card) || personAccepted(world, card) || writerApproved(world, card, atRest);

/** The same holds for a request for changes, until it shows in the card's feedback. */
function objectionsKnown({ repo }, card, atRest) {
  const objections = card.pull_request_state === "open" ? objectionsTo(repo, card.pull_request.number) : [];
  return objections.filter(({ id }) => atRest || card.feedback.some(({ url }) => url?.endsWith(`-${id}`)));
}

/** People's items that a run skipped, that still read as they did, and after which no person has passed the card. */
function unansweredIn({ posts }, { feedback, events, runs }) {
  const isCurrent = ({ body, url }) =>
    url === null || posts.some(({ tag, withdrawn }) => !withdrawn && body.includes(tag));
  const isAgent = (name) => runs.some(({ profile }) => profile === name);
  const passes = ({ kind, data }) => (kind === "accepted" && !isAgent(data.by)) || data.verdict === "approve";
  const since = ({ run }) =>
    events.slice(events.findIndex(({ kind, data }) => kind === "run_ended" && data.run === run));
  return feedback.filter(
    (item) => item.source === "person" && item.outcome === "unanswered" && isCurrent(item) && !since(item).some(passes),
  );
}

function judge(world, card, { where, text, passes }, atRest) {
  const { record } = world;
  if ((passes || text.includes("passed review")) && !hasPassed(world, card, atRest)) {
    const commit = card.head?.slice(0, 7);
    const why =
      approvalsOf(world, card).length > 0 ? "its approval no longer stands" : "it has no approval that counts";
    record.broken(6, `K${card.id} passes ${commit} in its ${where}, and ${why}.`);
  }
  if (!text.includes("Merge it")) return;
  const says = `K${card.id} says "Merge it" in its ${where}`;
  if (card.feedback.some(isOpen)) record.broken(6, `${says}, with feedback open.`);
  const { failed, inherited } = card.checks;
  const failing = atRest ? failuresOn(world.repo, card.head).filter((name) => !inherited.includes(name)) : failed;
  for (const name of failing) record.broken(6, `${says}, and ${name} fails.`);
  for (const { body } of card.findings.filter(({ state, optional }) => state === "stands" && !optional))
    record.broken(6, `${says}, and ${body} stands.`);
  for (const { id } of unansweredIn(world, card)) record.broken(6, `${says}, and item ${id} has had no answer.`);
  for (const { author } of objectionsKnown(world, card, atRest)) record.broken(6, `${says}, and ${author} objects.`);
}

/** Judges each view of a card, faults or none. */
export function turnIsTrue(world, card, atRest = false) {
  const passes = card.kind === "change" && card.lane === "acceptance" && card.reviewer !== null;
  judge(world, card, { where: "turn", text: card.turn.detail, passes }, atRest);
}

function objectorsAreAsked({ record, repo }, card, pull) {
  for (const { id, author } of objectionsTo(repo, pull.number)) {
    record.count("objections that stand in acceptance");
    if (!card.turn.detail.includes(author))
      record.broken(6, `The turn of K${card.id} does not name ${author}, who objects.`);
    // Any review of theirs ends the request for one.
    const hasReviewed = repo.reviews.some(
      (later) => later.number === pull.number && later.author === author && later.id > id,
    );
    const wasAnswered = card.feedback.some(({ url, state }) => url?.endsWith(`-${id}`) && state === "addressed");
    if (wasAnswered && !hasReviewed && !pull.requestedReviewers.includes(author)) {
      record.broken(6, `${author} objects to K${card.id}, and is not asked to review again.`);
    }
  }
}

/** A check that has passed stays on its commit, so each is judged by what the card was then. */
function passedChecksWereEarned(end) {
  const views = end.cards.flatMap(({ id }) => end.watcher.history(id));
  for (const { sha } of ownChecks(end.repo).filter(({ conclusion }) => conclusion === "success")) {
    if (views.some((view) => view.head === sha && (view.reviewer === null || hasPassed(end, view, false)))) continue;
    end.record.broken(6, `The App's check passes ${sha.slice(0, 7)}, which nobody approved.`);
  }
}

export function verdictsAreTrue(end) {
  const { repo, cards } = end;
  passedChecksWereEarned(end);
  for (const card of cards.filter((each) => !isFinished(each))) {
    turnIsTrue(end, card, true);
    const pull = openPullOf(repo, card);
    if (!pull || !ownsPull(cards, card)) continue;
    judge(end, card, { where: "status comment", text: statusOf(repo, card)?.body ?? "" }, true);
    const check = ownChecks(repo).findLast(({ sha }) => sha === pull.headSha);
    const passes = check?.conclusion === "success" && card.reviewer !== null;
    judge(end, card, { where: "check", text: check?.summary ?? "", passes }, true);
    if (card.lane === "acceptance" && !card.hold) objectorsAreAsked(end, card, pull);
  }
}
