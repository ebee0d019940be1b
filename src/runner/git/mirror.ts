import { hash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { KeyedMutex } from "../../core/mutex.js";
import { isBranchName } from "../../core/pulls/rules.js";
import type { Environment } from "../environment.js";
import { remove } from "../files.js";
import type { Branch } from "../runner.js";
import { Git } from "./command.js";
import { callOrigin, Refusal } from "./remote.js";

const FETCH = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"] as const;
const DEFAULT_REF = "refs/fetched/default";
/** A line of FETCH_HEAD. The one for HEAD names no branch. */
const FETCHED = /^([0-9a-f]{40,64})\t[\w-]*\t(?:branch '([^ ]+)' of )?/gm;

/** Where the origin's branches stood at a fetch. */
export interface Tips {
  baseName: string;
  base: string;
  /** Null if the card's branch is not published. */
  head: string | null;
}

/** What all users of one mirror share. */
interface Shared {
  path: string;
  exclusively<T>(task: () => Promise<T>): Promise<T>;
  /** The branch that the origin's HEAD named when it was last asked. */
  defaultBranch: string | null;
}

/** The server's bare copies, one for each origin. */
export class Mirrors {
  private readonly mutex = new KeyedMutex<string>();
  private readonly opened = new Map<string, Shared>();

  constructor(
    private readonly root: string,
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
    return new Mirror(git, branch, shared);
  }

  /** Drops a card's refs, and packs the mirror if it is due. */
  async forget(key: string, cardId: number): Promise<void> {
    const { path, exclusively } = await this.ensure(key);
    const git = Git.bare(path, this.env);
    await exclusively(async () => {
      const format = `delete %(refname)%0adelete ${replayRef("%(objectname)")}`;
      const deletions = await git.run(["for-each-ref", `--format=${format}`, `refs/kanbounce/${cardId}/`]);
      if (deletions) await git.run(["update-ref", "--stdin"], { input: `${deletions}\n` });
      // Nothing is pruned, because checkouts borrow objects that no ref here may reach any more.
      await git.run(["gc", "--auto", "--quiet", "--cruft", "--prune=never"], { config: { "gc.autoDetach": "false" } });
    });
  }

  private async ensure(key: string): Promise<Shared> {
    const path = join(this.root, `${key}.git`);
    const exclusively = <T>(task: () => Promise<T>): Promise<T> => this.mutex.run(key, task);
    return exclusively(async () => {
      const known = this.opened.get(key);
      if (known && existsSync(path)) return known;
      await mkdir(join(path, "refs"), { recursive: true });
      await Git.endOrphans(path);
      await removeStaleLocks(path);
      await Git.bare(path, this.env).run(["init", "--quiet", "--bare", "--template="]);
      const shared = { path, exclusively, defaultBranch: null };
      this.opened.set(key, shared);
      return shared;
    });
  }
}

/** A mirror, as one card's branch uses it. */
export class Mirror {
  readonly path: string;

  constructor(
    readonly git: Git,
    readonly branch: Branch,
    private readonly shared: Shared,
  ) {
    this.path = shared.path;
  }

  fetch(): Promise<Tips> {
    return this.shared.exclusively(async () => {
      const { base, origin } = this.branch;
      const guess = base ?? this.shared.defaultBranch;
      const tips = guess === null ? null : await this.fetchWithBase(guess);
      if (tips) return tips;

      const name = base ?? (await this.askDefaultBranch());
      const found = base === null && name !== null ? await this.fetchWithBase(name) : null;
      if (found) return found;
      const branches = await callOrigin(this.git, origin, ["ls-remote", "--heads"], []);
      if (!branches) throw new Refusal(`${origin.url} is empty: it needs a first commit.`);
      if (name === null)
        throw new Refusal(`The HEAD of ${origin.url} names no branch, so there is no base to start from.`);
      throw new Refusal(`The base branch ${name} does not exist in ${origin.url}.`);
    });
  }

  /** The published head of the card's branch. */
  fetchHead(): Promise<string | null> {
    const { name } = this.branch;
    return this.shared.exclusively(async () => (await this.fetchBranches([name], [])).get(fetchedRef(name)) ?? null);
  }

  /** Fetches a commit by its id, unless that was done before. */
  async fetchCommit(commit: string): Promise<void> {
    const ref = `refs/pinned/${commit}`;
    await this.shared.exclusively(async () => {
      if (await this.git.run(["for-each-ref", ref])) return;
      await callOrigin(this.git, this.branch.origin, [...FETCH, "--update-shallow"], [`+${commit}:${ref}`]);
    });
  }

  /** Fetches what a ref at the origin leads to, and keeps no name for it. */
  async fetchObjects(ref: string): Promise<void> {
    await this.shared.exclusively(() => callOrigin(this.git, this.branch.origin, [...FETCH], [ref]));
  }

  /** Notes that a base is other people's work, which a later force-push to it would hide. */
  async recordBase(cardId: number, base: string): Promise<void> {
    await this.shared.exclusively(() => this.git.run(["update-ref", `refs/kanbounce/${cardId}/bases/${base}`, base]));
  }

  /** Takes a commit in from a sanitised checkout, checking every object. */
  async receive(gitDir: string, commit: string, cardId: number): Promise<void> {
    const refspec = `+${commit}:refs/kanbounce/${cardId}/${commit}`;
    await this.shared.exclusively(() =>
      this.git.run([...FETCH, "--", gitDir, refspec], { config: { "fetch.fsckObjects": "true" } }),
    );
  }

  /** Notes that `copy` stands for `original`, which no ancestry would show. */
  async recordReplay(original: string, copy: string): Promise<void> {
    await this.shared.exclusively(() => this.git.run(["update-ref", replayRef(original), copy]));
  }

  async replayOf(original: string): Promise<string | null> {
    return (await this.git.run(["for-each-ref", "--format=%(objectname)", replayRef(original)])) || null;
  }

  /** Null if there is no such base, or if it was taken for the default branch and HEAD is now elsewhere. */
  private async fetchWithBase(baseName: string): Promise<Tips | null> {
    const followsHead = this.branch.base === null;
    let refs: Map<string, string>;
    try {
      refs = await this.fetchBranches([baseName, this.branch.name], followsHead ? [`+HEAD:${DEFAULT_REF}`] : []);
    } catch (error) {
      if (error instanceof Refusal && error.message.includes("couldn't find remote ref")) return null;
      throw error;
    }
    const base = refs.get(fetchedRef(baseName));
    if (!base || (followsHead && refs.get(DEFAULT_REF) !== base)) return null;
    return { baseName, base, head: refs.get(fetchedRef(this.branch.name)) ?? null };
  }

  private async fetchBranches(names: string[], more: string[]): Promise<Map<string, string>> {
    const bad = names.find((name) => !isBranchName(name));
    if (bad !== undefined) throw new Refusal(`${JSON.stringify(bad)} is not a valid branch name.`);
    // Unlike a plain name, a pattern may match nothing, and prunes a branch that was deleted.
    const patterns = [...new Set(names)].map((name) => `+refs/heads/${name}*:${fetchedRef(name)}*`);
    const flags = ["--prune", "--update-shallow", "--write-fetch-head"];
    await callOrigin(this.git, this.branch.origin, [...FETCH, ...flags], [...patterns, ...more]);
    // Reading git's note of what it fetched saves starting it again to ask.
    const lines = (await readFile(join(this.path, "FETCH_HEAD"), "utf8")).matchAll(FETCHED);
    return new Map(Array.from(lines, ([, commit = "", name]) => [name ? fetchedRef(name) : DEFAULT_REF, commit]));
  }

  private async askDefaultBranch(): Promise<string | null> {
    const listing = await callOrigin(this.git, this.branch.origin, ["ls-remote", "--symref"], ["HEAD"]);
    this.shared.defaultBranch = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1] ?? null;
    return this.shared.defaultBranch;
  }
}

/** The arguments with which git lists those commits of `tip` that only this server has. */
export function unpublished(tip: string, onto: string | null): string[] {
  return [tip, "--not", "--glob=refs/fetched/*", "--glob=refs/kanbounce/*/bases/*", ...(onto ? [onto] : [])];
}

/** Stands for any text in the name of a ref or a file. */
export const hashedName = (text: string): string => hash("sha256", text).slice(0, 20);

/** Hashed, so that a deleted branch `a` is never in the way of a new `a/b`. */
function fetchedRef(name: string): string {
  return `refs/fetched/${hashedName(name)}/tip`;
}

function replayRef(commit: string): string {
  return `refs/replayed/${commit}`;
}

/** A lock that is there before this server's first use was left by a crash. */
async function removeStaleLocks(path: string): Promise<void> {
  const refs = await readdir(join(path, "refs"), { recursive: true });
  const names = [...(await readdir(path)), ...refs.map((name) => join("refs", name))];
  for (const name of names) if (name.endsWith(".lock") || name === "packed-refs.new") await remove(join(path, name));
}
