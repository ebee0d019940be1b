import { hash, randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Work } from "../../../core/model/runs.js";
import { isBranchName } from "../../../core/rules/pulls/rules.js";
import type { Branch } from "../../ports/runner.js";
import { readText, remove, writeWhole } from "../../tools/files.js";
import { type Git, quoted } from "../commands/command.js";
import { callOrigin, EmptyRepository, Refusal } from "../commands/remote.js";
import { resolveCommit } from "../history/history.js";
import { maySpeakOfDamage, setAsideIfDamaged, takeOverReadable } from "./repair.js";

export const FETCH = ["fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"] as const;
const DEFAULT_REF = "refs/fetched/default";
const TAGS = "+refs/tags/*:refs/tags/*";
/** Keeps the history of a repository that has no card just now. */
const LAST_BASE = "refs/last/base";
/** A line of FETCH_HEAD. The one for HEAD names no branch. */
const FETCHED = /^([0-9a-f]{40,64})\t[\w-]*\t(?:(branch|tag) '([^ ]+)' of )?/gm;

/** Where the origin's branches stood at a fetch. */
export interface Tips {
  baseName: string;
  base: string;
  /** Null if the card's branch is not published. */
  head: string | null;
}

/** What all users of one mirror share. */
export interface Shared {
  path: string;
  exclusively<T>(task: () => Promise<T>): Promise<T>;
  /** The branch that the origin's HEAD named when it was last asked. */
  defaultBranch: string | null;
  /** The origin's tags by name, as of the last fetch. Null before the first. */
  tags: Map<string, string> | null;
}

/**
 * A mirror, as one card's branch uses it. Every card's agent can read the mirror, so it holds only what is published.
 * What `git` writes goes to a folder of the card's own, which is deleted with the card and never pruned before.
 */
export class Mirror {
  readonly path: string;
  readonly git: Git;
  /** All that a checkout reads its objects from. */
  readonly objectFolders: string[];

  constructor(
    private readonly bare: Git,
    readonly branch: Branch,
    private readonly shared: Shared,
    private readonly own: string | null,
  ) {
    this.path = shared.path;
    const published = join(shared.path, "objects");
    this.objectFolders = own ? [published, own] : [published];
    this.git = own
      ? bare.with({ GIT_OBJECT_DIRECTORY: own, GIT_ALTERNATE_OBJECT_DIRECTORIES: quoted(published) })
      : bare;
  }

  get tags(): ReadonlyMap<string, string> {
    return this.shared.tags ?? new Map();
  }

  /** Git in another repository, which borrows the objects here. */
  gitIn(gitDir: string): Git {
    return this.bare.with({ GIT_DIR: gitDir });
  }

  fetch(): Promise<Tips> {
    return this.shared.exclusively(async () => {
      const tips = await this.fetchTips();
      const { commit, origin } = this.branch;
      if (commit) await callOrigin(this.bare, origin, [...FETCH], [commit]);
      tips.head = commit ?? tips.head;
      this.pin(tips.base, tips.head);
      this.setRef(LAST_BASE, tips.base);
      await takeOverReadable(this.bare, this.path);
      return tips;
    });
  }

  /** The published head of the card's branch. */
  async fetchHead(): Promise<string | null> {
    // The mirror may have been made anew since the work was built on its base.
    if (!existsSync(join(this.path, LAST_BASE)) && this.shared.tags === null) return (await this.fetch()).head;
    return this.fetchTip(this.branch.name);
  }

  /** The tip of any branch of the origin. Null if there is none. */
  fetchTip(name: string): Promise<string | null> {
    return this.shared.exclusively(async () => {
      const tip = (await this.fetchBranches([name], [])).get(fetchedRef(name)) ?? null;
      this.pin(tip);
      return tip;
    });
  }

  /** Fetches for a start that was chosen elsewhere, since when the branches may have moved. */
  async fetchAsOf({ base, head }: Tips): Promise<void> {
    await this.fetchBranches([], [`${base}:${LAST_BASE}`, ...(head ? [`${head}:refs/fetched/head`] : []), TAGS]);
  }

  /** Git cannot have a branch `a` beside a branch `a/b`. */
  async isNameTaken(): Promise<boolean> {
    const [folder, ...rest] = this.branch.name.split("/");
    if (rest.length === 0) return false;
    const listing = await callOrigin(this.bare, this.branch.origin, ["ls-remote", "--heads"], [`refs/heads/${folder}`]);
    return listing.split("\n").some((line) => line.endsWith(`\trefs/heads/${folder}`));
  }

  /** Runs `task`, and once more if it failed because the mirror was damaged, which is then fetched anew. */
  async mended<T>(task: () => Promise<T>): Promise<T> {
    try {
      return await task();
    } catch (error) {
      if (this.git.signal?.aborted || !maySpeakOfDamage(error)) throw error;
      if (!(await this.shared.exclusively(() => setAsideIfDamaged(this.bare, this.path)))) throw error;
      if (this.own) await this.fetch();
      return task();
    }
  }

  /** Fetches a commit by its id, unless that was done before. */
  async fetchCommit(commit: string): Promise<void> {
    const ref = `refs/pinned/${commit}`;
    await this.shared.exclusively(async () => {
      if (await this.git.run(["for-each-ref", ref])) return;
      await callOrigin(this.bare, this.branch.origin, [...FETCH, "--update-shallow"], [`+${commit}:${ref}`]);
    });
  }

  /** Fetches what a ref at the origin leads to, and keeps no name for it. */
  async fetchObjects(ref: string): Promise<void> {
    await this.shared.exclusively(() => callOrigin(this.bare, this.branch.origin, [...FETCH], [ref]));
  }

  /** Takes a commit in from a sanitised repository, checking every object. Only what is `published` stays borrowed. */
  async receive(from: Git, commit: string, published: string[]): Promise<void> {
    if (published.includes(commit)) return;
    const pack = join(this.own ?? this.path, `incoming-${randomUUID()}`);
    const input = [commit, ...published.map((each) => `^${each}`), ""].join("\n");
    try {
      const name = await from.run(["pack-objects", "--quiet", "--revs", pack], { input });
      await this.git.run(["index-pack", "--stdin", "--strict"], { inputFile: `${pack}-${name}.pack` });
    } finally {
      for (const file of await readdir(dirname(pack)))
        if (file.startsWith(basename(pack))) await remove(join(dirname(pack), file));
    }
  }

  /** Notes that `copy` stands for `original`, which no ancestry would show. */
  recordReplay(original: string, copy: string): void {
    writeWhole(this.replayPath(original), copy);
  }

  async replayOf(original: string): Promise<string | null> {
    const copy = (await readText(this.replayPath(original))) ?? `refs/replayed/${original}`;
    return resolveCommit(this.git, copy);
  }

  private replayPath(original: string): string {
    return join(this.own ?? this.path, "replayed", original);
  }

  /** Keeps published commits that the card builds on, whatever is pushed over them, and marks them as not its own. */
  private pin(...commits: (string | null)[]): void {
    const { cardId } = this.branch;
    for (const commit of commits)
      if (commit && this.own) this.setRef(`refs/kanbounce/${cardId}/bases/${commit}`, commit);
  }

  /** Writes a ref as a plain file, since starting git for it would hold up every run. */
  private setRef(ref: string, commit: string): void {
    const path = join(this.path, ref);
    if (!existsSync(path) || readFileSync(path, "utf8") !== `${commit}\n`) writeWhole(path, `${commit}\n`);
  }

  private async fetchTips(): Promise<Tips> {
    const { base, origin } = this.branch;
    const guess = base ?? this.shared.defaultBranch;
    const tips = guess === null ? null : await this.fetchWithBase(guess);
    if (tips) return tips;

    const name = base ?? (await this.askDefaultBranch());
    const found = base === null && name !== null ? await this.fetchWithBase(name) : null;
    if (found) return found;
    const branches = await callOrigin(this.bare, origin, ["ls-remote", "--heads"], []);
    if (!branches) throw new EmptyRepository(`${origin.url} is empty: it needs a first commit.`);
    if (name === null)
      throw new Refusal(`The HEAD of ${origin.url} names no branch, so there is no base to start from.`);
    throw new Refusal(`The base branch ${name} does not exist in ${origin.url}.`);
  }

  /** Null if there is no such base, or if it was taken for the default branch and HEAD is now elsewhere. */
  private async fetchWithBase(baseName: string): Promise<Tips | null> {
    const followsHead = this.branch.base === null;
    let refs: Map<string, string>;
    try {
      refs = await this.fetchBranches(
        [baseName, this.branch.name],
        followsHead ? [TAGS, `+HEAD:${DEFAULT_REF}`] : [TAGS],
      );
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
    await callOrigin(this.bare, this.branch.origin, [...FETCH, ...flags], [...patterns, ...more]);
    // Reading git's note of what it fetched saves starting it again to ask.
    const lines = [...(await readFile(join(this.path, "FETCH_HEAD"), "utf8")).matchAll(FETCHED)];
    const tags = lines.filter(([, , kind]) => kind === "tag");
    if (more.includes(TAGS)) this.shared.tags = new Map(tags.map(([, id = "", , name = ""]) => [name, id]));
    return new Map(
      lines
        .filter(([, , kind]) => kind !== "tag")
        .map(([, commit = "", , name]) => [name ? fetchedRef(name) : DEFAULT_REF, commit]),
    );
  }

  private async askDefaultBranch(): Promise<string | null> {
    const listing = await callOrigin(this.bare, this.branch.origin, ["ls-remote", "--symref"], ["HEAD"]);
    this.shared.defaultBranch = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1] ?? null;
    return this.shared.defaultBranch;
  }
}

/** The arguments with which git lists those commits of `tip` that only this server has. */
export function unpublished(tip: string, { onto, base }: Pick<Work, "onto" | "base">): string[] {
  const published = [onto ?? [], base ?? []].flat();
  return [tip, "--not", "--glob=refs/fetched/*", "--glob=refs/kanbounce/*/bases/*", ...published];
}

/** Stands for any text in the name of a ref or a file. */
export const hashedName = (text: string): string => hash("sha256", text).slice(0, 20);

/** The ref's name is hashed, so that a deleted branch `a` is never in the way of a new `a/b`. */
function fetchedRef(name: string): string {
  return `refs/fetched/${hashedName(name)}/tip`;
}
