/** Promise 3: no card is stuck in silence. */

import { MINUTE, SECOND } from "../../support/clock.js";
import { hasAgentReviewer, isFinished, isInDoubt } from "../watcher.js";
import { isStatus, openPullOf, ownsPull, postsByApp, statusOf } from "./github.js";

/** Whoever stopped a card in one of these ways knows why, so its issue needs no comment. */
const CHOSEN_HOLDS = ["manual", "commanded", "paused", "scheduled", "waiting_for_parents"];
/** The board's own affairs, of which GitHub is told nothing. */
const SETTLING_HOLDS = ["claiming", "catching_up", "opening_issue"];
/** These end by themselves, within the three hours of the calm. */
const PASSING_HOLDS = ["retry_backoff", "rate_limited", "publish_delayed", "scheduled"];

/** How long a card may stand as it is, with the server up. Each is the product's own longest wait and a margin. */
const PATIENCE = { agent: 10 * SECOND, slot: 70 * SECOND, retry_backoff: 70 * SECOND, scheduled: 130 * SECOND };
/** The same for a push or a post, from the last write that failed or request that was limited. */
const PATIENCE_WITH_GITHUB = 5 * MINUTE;

/** Text is escaped on its way to GitHub. */
const lettersOf = (text) => text.replace(/&#?\w+;|\W/g, "");
const runIn = (card, state) => card.runs.find((run) => run.state === state);

/** Whether the card says that it will move with no person's help. */
export function saysItMoves(card) {
  if (card.hold) return PASSING_HOLDS.includes(card.hold.reason);
  if (card.feedback.some(isInDoubt)) return true;
  return card.lane === "ready" || card.lane === "running" || (card.lane === "review" && hasAgentReviewer(card));
}

/** Judges each view of a card, faults or none. */
export function givesItsReason({ record, watcher }, card) {
  const { id, lane, hold } = card;
  if (isFinished(card)) return;
  const isExplained = hold ? hold.detail && hold.remedy : saysItMoves(card) || ["review", "acceptance"].includes(lane);
  if (!isExplained) record.broken(3, `K${id} is in ${lane} with no reason or no remedy.`);
  // This hold has a remedy, but the feedback that waits behind it was that remedy.
  if (hold?.reason === "recent_success" || (hold?.reason === "active_pr" && card.pull_request_state === "open")) {
    // A machine's that comes to a card which is held already waits for a person.
    const wasHeld = watcher.history(id).at(-2)?.lane === "ready" && watcher.history(id).at(-2).hold !== null;
    const asked = card.feedback.some(({ state, source }) => state === "pending" && (source === "person" || !wasHeld));
    if (asked) record.broken(3, `K${id} has feedback for its author, and the guard holds it: ${hold.reason}.`);
  }
}

/** The lanes in which each wording of a step's turn is true. */
const STEP_TURNS = {
  done: ["done"],
  "given up": ["archived"],
  "waits for a writer to allow its work": ["running"],
  "waits for earlier work": ["todo"],
  "ready to merge": ["acceptance"],
  "waits for the pull request below it": ["acceptance"],
  "with the author": ["ready", "running"],
  "with the reviewer": ["review"],
};

function showsTurn(status, step, { lane, turn }) {
  const lanes = STEP_TURNS[step.turn];
  const isTrue = lanes ? lanes.includes(lane) : turn.who === (step.turn === "waiting" ? "board" : "maintainer");
  return isTrue && status?.body.includes(`K${step.card}, ${step.turn}`);
}

/** What GitHub should have been told of the card, and has not. */
function untold(scene, card) {
  const { repo, cards, departed, watcher } = scene;
  const { id, kind, lane, hold, turn, issue, pull_request: pull } = card;
  const tells = ({ body }) => lettersOf(body).includes(lettersOf(turn.detail));
  const isSettling = SETTLING_HOLDS.includes(hold?.reason);
  const isCurrent = (status) =>
    status?.body.includes(`(K${id}, ${hold?.reason === "awaiting_allow" ? "held" : lane})`) &&
    (isFinished(card) || isSettling || tells(status));
  const outdated = (status) => `its status comment says: ${status?.body}`;
  if (pull && ownsPull(cards, card) && !isCurrent(statusOf(repo, card))) {
    // One that was closed before the board had marked it has no status.
    if (statusOf(repo, card) || !isFinished(card)) return outdated(statusOf(repo, card));
  }
  const isHolder = cards.findLast((each) => each.issue === issue && (!isFinished(each) || isFinished(card)))?.id === id;
  if (issue === null || departed.has(issue) || !isHolder) return null;
  const status = statusOf(repo, { pull_request: { number: issue } });
  const isAlone = cards.every((each) => each.issue !== issue || each.id === id);
  if (pull && card.pull_request_state !== "closed" && lane !== "archived")
    return !status || (isFinished(card) && !isAlone) || status.body.includes(`is in #${pull.number}`)
      ? null
      : outdated(status);
  const { plan } = watcher.board.getCard(id);
  const steps = plan?.accepted_by ? plan.steps : [];
  if (!steps.every((step) => showsTurn(status, step, watcher.card(step.card)))) return outdated(status);
  // A card that was finished before the board had marked its issue has no status.
  if ((!isFinished(card) || (isAlone && status)) && !isCurrent(status)) return outdated(status);
  // An edit notifies nobody. A plan is what its card has to say, and jobs.ts looks for that.
  if (pull || isFinished(card) || saysItMoves(card) || CHOSEN_HOLDS.includes(hold?.reason)) return null;
  if (kind === "plan" && lane === "acceptance" && !hold) return null;
  const isCall = (post) => post.number === issue && tells(post) && !isStatus(post);
  return postsByApp(scene).some(isCall) ? null : "its issue does not say so";
}

function toldGitHub(scene, card) {
  const problem = untold(scene, card);
  if (problem) scene.record.broken(3, `K${card.id} is in ${card.lane} ("${card.turn.detail}"), and ${problem}`);
}

/** Judges, every few seconds and under faults too, whether a card that says it is about to move does. */
export function keepsMoving(project) {
  const { world } = project;
  const { record, watcher, server, network, agents, time, config, cards } = world;
  if (!server.alive || !server.app) return;
  const quietSince = (...times) => time.now() - Math.max(server.startedAt, ...times);
  const hasFreeSlot =
    [...cards, ...watcher.questions].filter((card) => runIn(card, "running")).length < config.concurrency;
  for (const card of project.cards) {
    const changedAt = watcher.changedAt(card.id);
    const stuck = (why) => record.broken(3, `K${card.id} says "${card.turn.detail}", and ${why}.`);
    const run = runIn(card, "running");
    if (run) {
      const quiet = quietSince(changedAt, agents.lastAtWork(run.id));
      if (quiet > PATIENCE.agent) stuck("no agent is at work");
    } else if (card.hold) {
      if (quietSince(changedAt) > (PATIENCE[card.hold.reason] ?? Infinity)) stuck("that time has passed");
    } else if (saysItMoves(card) && card.lane !== "running" && hasFreeSlot) {
      if (quietSince(changedAt, agents.lastAtWork()) > PATIENCE.slot) stuck("a slot is free");
    }
    // A plan's status comment has its steps' turns, so their moves are news too.
    const steps = cards.filter(({ step_of: plan }) => plan === card.id).map(({ id }) => watcher.changedAt(id));
    if (quietSince(changedAt, ...steps, network.troubledAt) <= PATIENCE_WITH_GITHUB) continue;
    if (runIn(card, "publishing") && !card.hold) stuck("its work is not pushed");
    if (!world.stormy) continue;
    record.count("cards judged while faults went on");
    toldGitHub(project, card);
  }
}

function agreesWithGitHub({ record, repo }, card) {
  const reviewed = card.kind === "review" && repo.pull(card.pull_request.number);
  const open = reviewed?.state === "open" ? reviewed : openPullOf(repo, card);
  const pull = open ?? (card.pull_request && repo.pull(card.pull_request.number));
  if (!pull) return;
  const truth = `#${pull.number} ${pull.merge ? "merged" : pull.state} ${open?.headSha ?? ""}`;
  const belief = `#${card.pull_request?.number} ${card.pull_request_state} ${open ? card.head : ""}`;
  // One that was merged into another card's branch waits for that card.
  if (belief !== truth || (pull.merge && pull.base === "main"))
    record.broken(3, `K${card.id} in ${card.lane} has ${belief}; GitHub has ${truth}.`);
}

export function nothingStuckInSilence(end) {
  for (const card of end.cards) {
    end.record.count(`cards at rest: ${card.lane}`);
    toldGitHub(end, card);
    if (!isFinished(card)) agreesWithGitHub(end, card);
  }
}
