import { apply, createCard } from "../door/apply.js";
import { actOnce, withKey } from "../door/receipts.js";
import { finishPublishing, finishRun } from "../door/run-reports.js";
import { CLOCK, operator } from "../model/actors.js";
import type { Card, Lane } from "../model/card.js";
import type { CardRole } from "../model/roles.js";
import type { PushOutcome, RunOutcome } from "../model/runs.js";
import type { Context } from "../ports/context.js";
import type { Claim } from "../prompts/claim.js";
import type { NewTask } from "../rules/cards/create.js";
import { loadCard } from "../rules/cards/lookups.js";
import type { Block } from "../rules/cards/stops.js";
import type { Command, Outcome } from "../rules/commands/command.js";
import type { CommandName } from "../rules/commands/table.js";
import { respawnGuard } from "../rules/holds/guard.js";
import { type Pauses, pausesOf, placeToPause, setPaused } from "../rules/repos/pauses.js";
import { cardFor, commandBy, isOperator, OPERATOR, readableRepos, taskBy, type Viewer } from "../rules/repos/rights.js";
import { type CardSummary, type CardView, type HoldView, summarize, viewCard, viewHold } from "../views/cards.js";
import { scopeOf } from "../views/scope.js";
import { outcomeFor, summaryFor, viewFor } from "../views/shown.js";
import { type Stats, statsOf } from "../views/stats.js";
import { claimCard } from "./dispatch-pass.js";

const PAGE_SIZE = 100;

export interface CardQuery {
  lane?: Lane;
  /** OWNER/NAME, or the path of a local repository. */
  repo?: string;
  /** The `next` of the page before. */
  after?: number;
}

export interface FeedbackCall {
  feedback: string;
  /** Who is speaking. */
  by?: string;
}

export interface RouteCall extends FeedbackCall {
  /** The profile to send the card to. Left out, its own author. */
  author?: string;
}

export interface RouteAnswer {
  routed: boolean;
  /** The card was not parked, and the feedback waits for its next author run. */
  queued: boolean;
}

export const routeAnswer = ({ result }: Outcome): RouteAnswer => ({
  routed: result === "done",
  queued: result === "queued",
});

export interface CardPage {
  cards: CardSummary[];
  next: number | null;
}

/** The board's calls. Each is one transaction, and one that throws a `BoardError` has changed nothing. */
export class Board {
  constructor(
    protected readonly context: Context,
    private readonly viewer: Viewer = OPERATOR,
  ) {}

  /** Gives a command, and says what came of it. The operator may sign it as `by`. With a `key`, it acts only once. */
  apply(id: number, command: Command<CommandName>, by?: string, key?: string): Outcome {
    const { context, viewer } = this;
    const allowed = commandBy(context, viewer, id, command);
    const actor = isOperator(viewer) ? operator(by) : viewer.actor;
    const give = (): Outcome => outcomeFor(context, viewer, id, () => apply(context, actor, id, allowed));
    return this.once(key, { id, by, ...command, seen: undefined }, give);
  }

  /** Does `act` once for this key and these words, and gives a repeat the first answer. Other words are refused. */
  once<Answer extends object>(key: string | undefined, words: object, act: () => Answer): Answer {
    return actOnce(this.context, withKey(this.context, this.viewer.actor, key, words), act);
  }

  #give(id: number, command: Command<CommandName>, by?: string): CardSummary {
    this.apply(id, command, by);
    return this.#summarize(loadCard(this.context, id));
  }

  #summarize(card: Card): CardSummary {
    return summaryFor(this.context, this.viewer, summarize(this.context, card));
  }

  getCard(id: number): CardView {
    const { context, viewer } = this;
    return viewFor(context, viewer, viewCard(context, cardFor(context, viewer, id, "read")));
  }

  listCards({ lane, repo, after }: CardQuery = {}): CardPage {
    const scope = scopeOf(this.context, this.viewer, repo);
    const found = this.context.store.cards.page({ scope, lane, after, limit: PAGE_SIZE + 1 });
    const cards = found.slice(0, PAGE_SIZE).map((card) => this.#summarize(card));
    return { cards, next: found.length > PAGE_SIZE ? (cards.at(-1)?.id ?? null) : null };
  }

  /** The lanes now, and what the runs of the last `days` days took. */
  stats(days?: number): Stats {
    return statsOf(this.context.store, this.context.clock.now(), days, readableRepos(this.viewer));
  }

  createTask(task: NewTask): CardSummary {
    const { context, viewer } = this;
    return this.#summarize(loadCard(context, createCard(context, viewer.actor, taskBy(context, viewer, task))));
  }

  assignTask(id: number, profile: string, role: CardRole = "author"): CardSummary {
    return this.#give(id, { name: "assign", profile, role });
  }

  /** Starts the card's next run on paper, for a caller who runs the agent itself. Null if the card may not run. */
  claimTask(id: number): Claim | null {
    return claimCard(this.context, id);
  }

  /** False if the run had lost its claim. With work to push, the run goes on until `finishPublishing`. */
  finishRun(runId: number, outcome: RunOutcome): boolean {
    return finishRun(this.context, runId, outcome);
  }

  finishPublishing(runId: number, push: PushOutcome): boolean {
    return finishPublishing(this.context, runId, push);
  }

  blockTask(id: number, block: Block): CardSummary {
    return this.#give(id, { name: "block", reason: block.reason, kind: block.kind });
  }

  unblockTask(id: number): CardSummary {
    return this.#give(id, { name: "unblock" });
  }

  scheduleTask(id: number, until: Date): CardSummary {
    return this.#give(id, { name: "schedule", until });
  }

  moveCard(id: number, lane: Lane): CardSummary {
    return this.#give(id, { name: "move", lane });
  }

  acceptTask(id: number, by?: string): CardSummary {
    return this.#give(id, { name: "accept" }, by);
  }

  completeTask(id: number, by?: string): CardSummary {
    return this.#give(id, { name: "complete" }, by);
  }

  archiveTask(id: number, by?: string): CardSummary {
    return this.#give(id, { name: "archive" }, by);
  }

  pauseTask(id: number): CardSummary {
    return this.#give(id, { name: "pause" });
  }

  resumeTask(id: number): CardSummary {
    return this.#give(id, { name: "resume" });
  }

  /** Pauses or resumes one repository, or the whole board, and returns all that is paused then. */
  pauseAll(paused: boolean, repo?: string, key?: string): Pauses {
    const { context, viewer } = this;
    const place = placeToPause(context, viewer, repo);
    this.once(key, { paused, place }, () => {
      setPaused(context, place, paused);
      return {};
    });
    return pausesOf(context, viewer);
  }

  /** Lets work on a non-writer's issue be pushed. `which` is the waiting commit, or "always". */
  allowWork(id: number, which?: string, by?: string): CardSummary {
    return this.#give(id, { name: "allow", commit: which }, by);
  }

  addComment(id: number, body: string, author?: string): CardSummary {
    return this.#give(id, { name: "comment", body }, author);
  }

  linkParent(id: number, parent: number): CardSummary {
    return this.#give(id, { name: "link", parent });
  }

  unlinkParent(id: number, parent: number): CardSummary {
    return this.#give(id, { name: "unlink", parent });
  }

  /** Promotes each card in todo whose parents are done, and returns their ids. Finishing a parent does this too. */
  recomputeReady(): number[] {
    const { store } = this.context;
    return store.transaction(() =>
      store.cards.idsIn("todo").filter((id) => {
        apply(this.context, CLOCK, id, { name: "recheck" });
        return loadCard(this.context, id).lane === "ready";
      }),
    );
  }

  /** The hold that an author run of this card would meet now. */
  checkRespawnGuard(id: number): HoldView | null {
    const card = loadCard(this.context, id);
    return viewHold(this.context, card, respawnGuard(this.context, card));
  }

  /** The inner loop: a request for changes returns a card in review to its author. */
  autoRouteReviewBounce(id: number, call: FeedbackCall): CardSummary {
    return this.#give(id, { name: "bounce", feedback: call.feedback }, call.by);
  }

  /** As `routeFeedbackToAuthor`, but it also says whether the feedback was queued, and throws for a missing card. */
  routeFeedback(id: number, { feedback, author, by }: RouteCall): RouteAnswer {
    return routeAnswer(this.apply(id, { name: "route", feedback, author }, by));
  }

  /** The outer loop: returns a parked card to its author. False if there is no such card, or it is not parked. */
  routeFeedbackToAuthor(id: number, call: RouteCall): boolean {
    return this.context.store.cards.get(id) !== undefined && this.routeFeedback(id, call).routed;
  }
}
