import { setTimeout as sleep } from "node:timers/promises";
import type { Board } from "../core/board/board.js";
import type { EventKind } from "../core/model/card.js";
import type { CardView } from "../core/views/cards.js";
import { narrate } from "./narration.js";
import type { Screen } from "./screen.js";

const LOOK_EVERY_MS = 20;
const PATIENCE_MS = 15_000;

/** Waits for things to happen, and reports the events of the board's first card as they do. */
export class Witness {
  #toldUpTo = 0;

  constructor(
    private readonly board: Board,
    private readonly screen: Screen,
    private readonly signal: AbortSignal,
    private readonly patienceMs = PATIENCE_MS,
  ) {}

  /** Resolves with what `look` finds. It throws if that takes too long. */
  async sees<T>(what: string, look: () => T | undefined | false): Promise<T> {
    const deadline = performance.now() + this.patienceMs;
    for (;;) {
      this.signal.throwIfAborted();
      const found = look();
      if (found) return found;
      if (performance.now() > deadline) throw new Error(`The demo waited ${this.patienceMs / 1000} s for ${what}.`);
      await sleep(LOOK_EVERY_MS);
    }
  }

  /** Narrates until events of these kinds have happened in this order, and leaves later changes for the next call. */
  follows(...kinds: EventKind[]): Promise<CardView> {
    const awaited = [...kinds];
    return this.sees(`the events ${kinds.join(", ")}`, () => {
      const [first] = this.board.listCards().cards;
      if (!first) return false;
      const card = this.board.getCard(first.id);
      const news = card.events.filter(({ seq }) => seq > this.#toldUpTo);
      // A pull request is told on one line with the move that follows it, which is stored a moment later.
      if (news.findLast(({ kind }) => kind === "pr_linked" || kind === "status_changed")?.kind === "pr_linked")
        return false;
      const last = news.findIndex(({ kind }) => kind === awaited[0] && awaited.shift() && awaited.length === 0);
      const told = last < 0 ? news : news.slice(0, last + 1);
      for (const line of narrate(card, told)) this.screen.line(line);
      this.#toldUpTo = told.at(-1)?.seq ?? this.#toldUpTo;
      return awaited.length === 0 && card;
    });
  }
}
