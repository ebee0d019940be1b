import { Board } from "../../src/core/board/board.js";

export const isFinished = ({ lane }) => lane === "done" || lane === "archived";
export const isOpen = ({ state }) => ["screening", "pending", "delivered"].includes(state);
export const isInDoubt = ({ state }) => state === "screening";
export const hasAgentReviewer = ({ reviewer }) => reviewer !== null && !reviewer.startsWith("@");

/** Reads the cards after every commit, as a library user would. It outlives each server. */
export class Watcher {
  /** Each card as `getCard` gives it, oldest first. */
  cards = [];
  /** The cards of questions are kept apart: they hold no conversation, and have checks of their own. */
  questions = [];
  /** By card id: `{ summary, changedAt, views }`, with every view that the card has had. */
  #seen = new Map();
  /** Something that may show on a card has been written since the last look. */
  isBehind = false;

  constructor(world, context, onChange) {
    Object.assign(this, { world, board: new Board(context), onChange });
    context.store.onCommit(() => this.isBehind && this.#look());
  }

  card(id) {
    return this.history(id).at(-1);
  }

  history(id) {
    return this.#seen.get(id).views;
  }

  changedAt(id) {
    return this.#seen.get(id).changedAt;
  }

  /** Reads every card again, since what is added without an event does not show in a summary. */
  readAll(cards = this.cards) {
    return cards.map(({ id }) => this.board.getCard(id));
  }

  #look() {
    this.isBehind = false;
    const now = this.world.time.now();
    const changed = this.board.listCards().cards.filter((summary) => this.#update(summary, now));
    if (changed.length === 0) return;
    const all = [...this.#seen.values()].map(({ views }) => views.at(-1)).sort((a, b) => a.id - b.id);
    this.cards = all.filter(({ kind }) => kind !== "question");
    this.questions = all.filter(({ kind }) => kind === "question");
    for (const { id, kind } of changed) if (kind !== "question") this.onChange(this.card(id));
  }

  #update(card, now) {
    const summary = JSON.stringify(card);
    const known = this.#seen.get(card.id) ?? { views: [] };
    // A second change in the same millisecond may leave the summary as it was.
    if (summary === known.summary && known.changedAt !== now) return false;
    const view = this.board.getCard(card.id);
    const news = view.events.slice(known.views.at(-1)?.events.length ?? 0);
    if (summary === known.summary && news.length === 0) return false;
    for (const { kind, data } of news) this.world.record.note(`K${card.id} ${kind} ${JSON.stringify(data)}`);
    known.views.push(view);
    this.#seen.set(card.id, Object.assign(known, { summary, changedAt: now }));
    return true;
  }
}
