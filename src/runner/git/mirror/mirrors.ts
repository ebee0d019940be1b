import { existsSync, mkdirSync, utimesSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { KeyedMutex } from "../../../core/tools/mutex.js";
import type { Branch } from "../../ports/runner.js";
import type { Environment } from "../../tools/environment.js";
import { numbersIn, remove, unlessMissing } from "../../tools/files.js";
import { Git } from "../commands/command.js";
import { Mirror, type Shared } from "./mirror.js";
import { prune } from "./prune.js";
import { initialise, setAsideIfDamaged } from "./repair.js";

/** The server's bare copies, one for each origin, in `mirrors/` of its home. */
export class Mirrors {
  private readonly mutex = new KeyedMutex<string>();
  private readonly opened = new Map<string, Shared>();

  constructor(
    private readonly home: string,
    private readonly env: Environment,
  ) {}

  async open(branch: Branch, signal?: AbortSignal): Promise<Mirror> {
    const shared = await this.ensure(branch.origin.key);
    const { name, email } = branch.identity;
    const git = Git.bare(shared.path, this.env, signal).with({
      GIT_AUTHOR_NAME: name,
      GIT_AUTHOR_EMAIL: email,
      GIT_COMMITTER_NAME: name,
      GIT_COMMITTER_EMAIL: email,
    });
    const own = branch.cardId === undefined ? null : this.objectsOf(branch.cardId);
    if (own) mkdirSync(join(own, "pack"), { recursive: true });
    return new Mirror(git, branch, shared, own);
  }

  /** Fetches the tip of another base than the mirror's own. */
  async fetchBase({ branch, git }: Mirror, base: string): Promise<string> {
    return (await (await this.open({ ...branch, base }, git.signal)).fetch()).base;
  }

  /** Drops what only this card needed of a mirror. */
  async forget(key: string, cardId: number): Promise<void> {
    if (!existsSync(this.pathOf(key))) return;
    const { path, exclusively } = await this.ensure(key);
    await exclusively(async () => {
      const others = (await this.usersOf(key)).filter((id) => id !== cardId);
      await prune(
        Git.bare(path, this.env),
        path,
        cardId,
        others.map((id) => this.objectsOf(id)),
      );
    });
  }

  /** Removes the mirrors that no unfinished card has, and that were last opened before a time. */
  async removeIdle(before: number): Promise<void> {
    for (const name of (await unlessMissing(readdir(join(this.home, "mirrors")))) ?? []) {
      const path = join(this.home, "mirrors", name);
      const key = name.replace(/\.git(\.damaged)?$/, "");
      await this.mutex.run(key, async () => {
        if ((await stat(path)).mtimeMs < before && (await this.usersOf(key)).length === 0) await remove(path);
      });
    }
  }

  private pathOf(key: string): string {
    return join(this.home, "mirrors", `${key}.git`);
  }

  /** Where a card's unpushed work is. */
  objectsOf(cardId: number): string {
    return join(this.home, "cards", String(cardId), "objects");
  }

  private async usersOf(key: string): Promise<number[]> {
    const cards = join(this.home, "cards");
    return (await numbersIn(cards)).filter((id) => existsSync(join(cards, String(id), "origins", key)));
  }

  private async ensure(key: string): Promise<Shared> {
    const path = this.pathOf(key);
    const exclusively = <T>(task: () => Promise<T>): Promise<T> => this.mutex.run(key, task);
    return exclusively(async () => {
      const known = this.opened.get(key);
      if (known && existsSync(path)) {
        utimesSync(path, new Date(), new Date());
        return known;
      }
      mkdirSync(join(path, "refs"), { recursive: true });
      await Git.endOrphans(path);
      await removeStaleLocks(path);
      const git = Git.bare(path, this.env);
      await initialise(git).catch(async (error: unknown) => {
        if (!(await setAsideIfDamaged(git, path))) throw error;
      });
      const shared = { path, exclusively, defaultBranch: null, tags: null };
      this.opened.set(key, shared);
      return shared;
    });
  }
}

/** A lock that is there before this server's first use was left by a crash. */
async function removeStaleLocks(path: string): Promise<void> {
  const refs = await readdir(join(path, "refs"), { recursive: true });
  const names = [...(await readdir(path)), ...refs.map((name) => join("refs", name))];
  for (const name of names) if (name.endsWith(".lock") || name === "packed-refs.new") await remove(join(path, name));
}
