/** The cards that were lately changed with no event. Only open pages want them, so they are kept in memory. */

import type { Store } from "../core/ports/store.js";

const MOST_KEPT = 1000;

export class QuietChanges {
  readonly #cardIds: number[] = [];
  #count = 0;

  note(cardId: number): void {
    this.#count++;
    if (this.#cardIds.push(cardId) > MOST_KEPT) this.#cardIds.shift();
  }

  readonly since: Store["changedQuietly"] = (mark = this.#count) => ({
    cardIds: mark < this.#count ? [...new Set(this.#cardIds.slice(mark - this.#count))] : [],
    mark: this.#count,
  });
}
