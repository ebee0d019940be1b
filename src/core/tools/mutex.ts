/** Runs the tasks that share a key one after another. */
export class KeyedMutex<Key> {
  private readonly last = new Map<Key, Promise<unknown>>();

  /** A task that still waits for its turn when `signal` aborts is given up at once. */
  run<T>(key: Key, task: () => Promise<T>, signal?: AbortSignal): Promise<T> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const giveUp = (): void => reject(signal?.reason);
      signal?.addEventListener("abort", giveUp);
      const turn: Promise<unknown> = (this.last.get(key) ?? Promise.resolve())
        .then(() => {
          signal?.removeEventListener("abort", giveUp);
          signal?.throwIfAborted();
          return task();
        })
        .then(resolve, reject)
        .then(() => this.last.get(key) === turn && this.last.delete(key));
      this.last.set(key, turn);
    });
  }
}
