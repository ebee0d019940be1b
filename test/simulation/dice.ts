import { createHash } from "node:crypto";

/** All the chance in one simulation. */
export class Dice {
  #state;

  constructor(seed) {
    this.#state = createHash("sha256").update(String(seed)).digest().readUInt32BE();
  }

  /** From 0 up to, but not including, 1: a linear congruential step, of which callers use the high bits. */
  #next() {
    this.#state = (Math.imul(this.#state, 1_664_525) + 1_013_904_223) >>> 0;
    return this.#state / 2 ** 32;
  }

  chance(odds) {
    return this.#next() < odds;
  }

  between(least, most) {
    return least + Math.floor(this.#next() * (most - least + 1));
  }

  pick(items) {
    return items[this.between(0, items.length - 1)];
  }

  /** A key of `{ key: weight }`. */
  weighted(weights) {
    const entries = Object.entries(weights);
    let left = this.#next() * entries.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [key, weight] of entries) {
      left -= weight;
      if (left < 0) return key;
    }
  }
}
