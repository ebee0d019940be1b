/** The lanes, and the moves between them. docs/reference/lanes.md draws its diagram from `MOVES`. */

import { type Card, LANES, type Lane } from "./card.js";

export const isFinished = (card: { lane: Lane }): boolean => card.lane === "done" || card.lane === "archived";

export const UNFINISHED_LANES = LANES.filter((lane) => !isFinished({ lane }));

/** A card in one of these has a `stop`. */
const STOPPED_LANES = ["blocked", "triage", "scheduled"] as const;
export type StoppedLane = (typeof STOPPED_LANES)[number];

export const isStoppedLane = (lane: Lane): lane is StoppedLane => STOPPED_LANES.some((each) => each === lane);

const AT_REST = UNFINISHED_LANES.filter((lane) => lane !== "running");

interface MoveSpec {
  from: readonly Lane[];
  to: readonly Lane[];
  when: string;
}

export const MOVES = {
  wait: { from: ["ready", "blocked"], to: ["todo"], when: "A parent is not done." },
  "wait for steps": { from: UNFINISHED_LANES, to: ["todo"], when: "Its plan is accepted." },
  "wait again": { from: ["done"], to: ["todo"], when: "A step of its plan is no longer done." },
  "merge aside": {
    from: LANES,
    to: ["todo", "ready"],
    when: "It is merged into another card's branch, which has yet to be merged or was so already.",
  },
  promote: { from: ["todo", "blocked"], to: ["ready"], when: "Its parents are done." },
  start: { from: ["ready"], to: ["running"], when: "An author's run starts." },
  "run again": {
    from: ["running"],
    to: ["ready"],
    when: "The run failed or was steered, or a person said more during it.",
  },
  "hand in": { from: ["running"], to: ["review", "acceptance"], when: "The author's work is pushed." },
  pass: { from: ["review"], to: ["acceptance"], when: "An approval of the head stands." },
  "review again": { from: ["acceptance"], to: ["review"], when: "No approval of the head stands any more." },
  "verify again": {
    from: ["review", "acceptance"],
    to: ["ready"],
    when: "The board has replayed or merged its commits, and `verify` or the proof has yet to run on the result.",
  },
  bounce: {
    from: ["running", "review", "acceptance"],
    to: ["ready"],
    when: "Changes are wanted, and a round is spent.",
  },
  route: { from: ["acceptance", ...STOPPED_LANES], to: ["ready"], when: "A person gives feedback on a parked card." },
  "go on": {
    from: STOPPED_LANES,
    to: ["ready", "review", "acceptance"],
    when: "It is unblocked, its time comes, or its pull request is open again.",
  },
  block: { from: UNFINISHED_LANES, to: ["blocked"], when: "Someone blocks it, or it cannot run." },
  escalate: {
    from: UNFINISHED_LANES,
    to: ["triage"],
    when: "A breaker fires, its pull request is closed, or its issue is gone.",
  },
  "stop again": {
    from: ["triage", "review", "acceptance"],
    to: STOPPED_LANES,
    when: "Its pull request is open again, and it was stopped before.",
  },
  schedule: { from: UNFINISHED_LANES, to: ["scheduled"], when: "It is parked until a time." },
  finish: { from: LANES, to: ["done"], when: "It is merged, completed or answered." },
  undo: { from: ["done"], to: AT_REST, when: "Whoever completed it takes that back." },
  "give up": { from: UNFINISHED_LANES, to: ["archived"], when: "It is archived, or its issue is closed." },
  reopen: { from: ["archived"], to: ["acceptance"], when: "A writer reopens its pull request." },
  adopt: { from: UNFINISHED_LANES, to: ["review", "acceptance"], when: "It takes over a pull request." },
  "take back": {
    from: ["todo", "ready", "running", "triage"],
    to: AT_REST,
    when: "The feedback that moved it is withdrawn, or ignored.",
  },
  "ask again": { from: ["done", "archived"], to: ["ready"], when: "Another question is asked in its conversation." },
  "by hand": { from: LANES, to: [...AT_REST, "done", "archived"], when: "The operator moves it." },
} as const satisfies Record<string, MoveSpec>;

export type Move = keyof typeof MOVES;

/** Staying in a lane is no move, and always legal. */
export function isLegal(move: Move, from: Lane, to: Lane): boolean {
  const spec: MoveSpec = MOVES[move];
  return from === to || (spec.from.includes(from) && spec.to.includes(to));
}

/** Whether the card's work is pushed to GitHub, and not to a local repository or nowhere. */
export const livesOnGitHub = (card: Card): boolean =>
  card.workspace === "worktree" && card.workspacePath === null && card.repoId !== null;
