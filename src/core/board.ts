import { assignCard, commentOnCard, createCard, type NewTask } from "./cards.js";
import { type Context, loadCard } from "./context.js";
import { editCard } from "./edit.js";
import {
  acceptCard,
  bounceCard,
  type FeedbackCall,
  OPERATOR,
  type RouteAnswer,
  type RouteCall,
  routeCard,
} from "./feedback/route.js";
import { plainHold, respawnGuard } from "./guard.js";
import type { Card, Hold, Lane, PushOutcome, Role, RunOutcome } from "./model.js";
import { linkParent, unlinkParent } from "./parents.js";
import { type Pauses, setAllPaused } from "./pauses.js";
import { allowWork } from "./pulls/gate.js";
import { type Claim, claimCard } from "./runs/claim.js";
import { finishPublishing, finishRun } from "./runs/reports.js";
import { type Block, blockCard, finishCard, moveCard, scheduleCard, setPaused, unblockCard } from "./stops.js";
import { type CardSummary, type CardView, summarize, viewCard } from "./views/cards.js";
import { type Stats, statsOf } from "./views/stats.js";

const PAGE_SIZE = 100;

export interface CardQuery {
  lane?: Lane;
  repo?: string;
  /** The `next` of the page before. */
  after?: number;
}

export interface CardPage {
  cards: CardSummary[];
  next: number | null;
}

/** The board's calls. Each is one transaction, and one that throws a `BoardError` has changed nothing. */
export class Board {
  constructor(protected readonly context: Context) {}

  #edit(id: number, change: (card: Card) => void): CardSummary {
    editCard(this.context, id, change);
    return summarize(this.context, loadCard(this.context, id));
  }

  getCard(id: number): CardView {
    return viewCard(this.context, loadCard(this.context, id));
  }

  listCards({ lane, repo, after }: CardQuery = {}): CardPage {
    const { store } = this.context;
    const repoId = repo === undefined ? undefined : store.repos.byName(repo.trim())?.id;
    if (repo !== undefined && repoId === undefined) return { cards: [], next: null };
    const found = store.cards.page({ lane, repoId, after, limit: PAGE_SIZE + 1 });
    const cards = found.slice(0, PAGE_SIZE).map((card) => summarize(this.context, card));
    return { cards, next: found.length > PAGE_SIZE ? (cards.at(-1)?.id ?? null) : null };
  }

  /** The lanes now, and what the runs of the last `days` days took. */
  stats(days = 30): Stats {
    return statsOf(this.context, days);
  }

  createTask(task: NewTask): CardSummary {
    return summarize(this.context, loadCard(this.context, createCard(this.context, task)));
  }

  assignTask(id: number, profile: string, role: Role = "author"): CardSummary {
    return this.#edit(id, (card) => assignCard(this.context, card, profile, role));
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
    return this.#edit(id, (card) => blockCard(this.context, card, block));
  }

  unblockTask(id: number): CardSummary {
    return this.#edit(id, (card) => unblockCard(this.context, card));
  }

  scheduleTask(id: number, until: Date): CardSummary {
    return this.#edit(id, (card) => scheduleCard(this.context, card, until));
  }

  moveCard(id: number, lane: Lane): CardSummary {
    return this.#edit(id, (card) => moveCard(this.context, card, lane));
  }

  acceptTask(id: number, by: string = OPERATOR): CardSummary {
    return this.#edit(id, (card) => acceptCard(this.context, card, by));
  }

  completeTask(id: number, by: string = OPERATOR): CardSummary {
    return this.#edit(id, (card) => finishCard(this.context, card, "done", `completed by ${by}`));
  }

  archiveTask(id: number, by: string = OPERATOR): CardSummary {
    return this.#edit(id, (card) => finishCard(this.context, card, "archived", `archived by ${by}`));
  }

  pauseTask(id: number): CardSummary {
    return this.#edit(id, (card) => setPaused(this.context, card, true));
  }

  resumeTask(id: number): CardSummary {
    return this.#edit(id, (card) => setPaused(this.context, card, false));
  }

  /** Pauses or resumes one repository, or the whole board, and returns all that is paused then. */
  pauseAll(paused: boolean, repo?: string): Pauses {
    return setAllPaused(this.context, paused, repo);
  }

  /** Lets work on a non-writer's issue be pushed. `which` is the waiting commit, or "always". */
  allowWork(id: number, which = "", by: string = OPERATOR): CardSummary {
    return this.#edit(id, (card) => allowWork(this.context, card, which, by));
  }

  addComment(id: number, body: string, author: string = OPERATOR): CardSummary {
    return this.#edit(id, (card) => commentOnCard(this.context, card, body, author));
  }

  linkParent(id: number, parent: number): CardSummary {
    return this.#edit(id, (card) => linkParent(this.context, card, parent));
  }

  unlinkParent(id: number, parent: number): CardSummary {
    return this.#edit(id, (card) => unlinkParent(this.context, card, parent));
  }

  /** Promotes each card in todo whose parents are done, and returns their ids. Finishing a parent does this too. */
  recomputeReady(): number[] {
    const { store } = this.context;
    return store.transaction(() => store.cards.idsIn("todo").filter((id) => this.#edit(id, () => {}).lane === "ready"));
  }

  /** The hold that an author run of this card would meet now. */
  checkRespawnGuard(id: number): Hold | null {
    return plainHold(respawnGuard(this.context, loadCard(this.context, id)));
  }

  /** The inner loop: a request for changes returns a card in review to its author. */
  autoRouteReviewBounce(id: number, call: FeedbackCall): CardSummary {
    return this.#edit(id, (card) => bounceCard(this.context, card, call));
  }

  /** As `routeFeedbackToAuthor`, but it also says whether the feedback was queued, and throws for a missing card. */
  routeFeedback(id: number, call: RouteCall): RouteAnswer {
    return editCard(this.context, id, (card) => routeCard(this.context, card, call));
  }

  /** The outer loop: returns a parked card to its author. False if there is no such card, or it is not parked. */
  routeFeedbackToAuthor(id: number, call: RouteCall): boolean {
    return this.context.store.cards.get(id) !== undefined && this.routeFeedback(id, call).routed;
  }
}
