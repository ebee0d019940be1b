/** Runs the tasks that share a key one after another. */
export class Turns<Key> {
  private readonly last = new Map<Key, Promise<unknown>>();

  async take<T>(key: Key, task: () => Promise<T>): Promise<T> {
    const turn = (this.last.get(key) ?? Promise.resolve()).then(task, task);
    this.last.set(key, turn);
    try {
      return await turn;
    } finally {
      if (this.last.get(key) === turn) this.last.delete(key);
    }
  }
}
