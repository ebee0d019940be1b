import type { Context } from "./context.js";

interface Ends {
  first: number;
  next: number;
}

interface Slot {
  key: string;
  until: number;
}

/** Memos that are kept until a time at least. Each write clears away those whose time has passed, oldest first. */
export class ExpiringMemos<Value> {
  constructor(
    private readonly context: Pick<Context, "store" | "clock">,
    private readonly name: string,
  ) {}

  get(key: string): Value | undefined {
    return this.context.store.memos.get(`${this.name}:value:${key}`) as Value | undefined;
  }

  /** A key that is there already keeps its first time. */
  put(key: string, value: Value, until: number): void {
    const { store } = this.context;
    const { memos } = store;
    store.transaction(() => {
      const ends = (memos.get(`${this.name}:ends`) as Ends | undefined) ?? { first: 0, next: 0 };
      while (ends.first < ends.next && this.#dropIfPast(ends.first)) ends.first += 1;
      if (this.get(key) === undefined) memos.put(`${this.name}:slot:${ends.next++}`, { key, until });
      memos.put(`${this.name}:value:${key}`, value);
      memos.put(`${this.name}:ends`, ends);
    });
  }

  #dropIfPast(place: number): boolean {
    const { store, clock } = this.context;
    const { key, until } = store.memos.get(`${this.name}:slot:${place}`) as Slot;
    if (until >= clock.now()) return false;
    store.memos.remove(`${this.name}:slot:${place}`);
    store.memos.remove(`${this.name}:value:${key}`);
    return true;
  }
}
