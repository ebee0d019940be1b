import { appendFile, cp, lstat, mkdir, readdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { ensureRealFolder, isRealFolder, readText, remove, removeLarge, unlessMissing } from "../../tools/files.js";
import { fields, type Git, NO_OBJECT, nulSeparated, RAW } from "../commands/command.js";
import type { Mirror, Tips } from "../mirror/mirror.js";
import { createGitDir } from "./git-dir.js";
import { keepLineEnds } from "./line-ends.js";
import type { Start } from "./start.js";

const CLEANING_PASSES = 5;
/** Not one worker for each core: workers wait for each other's folders, and on two cores two are no faster than one. */
const PARALLEL_CHECKOUT = { "checkout.workers": "4" };
const EXCLUDE = "info/exclude";
const SETUP_BEGINS = "# Left by the setup command:\n";
const SETUP_ENDS = "# End of those.\n";

/**
 * An agent's repository. The server has its own index beside it and gives the agent a copy, since git trusts the paths
 * in an index and would delete `../file` if one were listed.
 */
export class Checkout {
  readonly gitDir: string;
  /** This git is safe only while .git is new or sanitised. */
  readonly git: Git;
  readonly withAgentIndex: Git;
  private readonly index: string;
  /** Where the agent left its refs, once collecting has begun to replace them. */
  readonly leftPath: string;
  private readonly marker: string;
  private readonly unused: string;
  private readonly setupName: string;
  private readonly setupFiles: string;
  private readonly agentExcludes: string;

  constructor(
    readonly path: string,
    readonly mirror: Mirror,
    readonly tips: Tips,
    /** The start of the names of the server's own files, which must be out of an agent's reach. */
    beside: string = path,
  ) {
    this.gitDir = join(path, ".git");
    this.index = `${beside}.index`;
    this.marker = `${beside}.clean`;
    this.unused = `${beside}.unused`;
    this.leftPath = `${beside}.left`;
    this.setupName = `${beside}.setup`;
    this.setupFiles = `${beside}.exclude`;
    this.agentExcludes = `${beside}.own-exclude`;
    this.git = mirror.gitIn(this.gitDir).with({ GIT_WORK_TREE: path, GIT_INDEX_FILE: this.index }, path);
    this.withAgentIndex = this.git.with({ GIT_INDEX_FILE: join(this.gitDir, "index") });
  }

  /** Throws away all that an earlier run left, except ignored and excluded files, and those of a kept setup. */
  async prepare(start: Start): Promise<void> {
    const clean = (await readText(this.marker)) === start.tree && (await isRealFolder(this.path));
    await remove(this.marker);
    await remove(this.leftPath);
    await this.unlock();
    await ensureRealFolder(this.path);
    await this.createGitDir(start);
    if (!clean) await this.resetFiles(start.tree).catch(() => this.startOver(start));
    await this.handOver(start);
  }

  /** Undoes whatever a setup command did to .git, and leaves the files alone. */
  async renewGitDir(start: Start): Promise<void> {
    if (!(await isRealFolder(this.path))) throw new Error("The setup command removed or replaced its checkout.");
    await this.createGitDir(start);
    await this.handOver(start);
  }

  /** Records that the setup called `name` has run, and that the files matching `patterns` are to outlive a run. */
  async keepSetup(name: string, patterns: Buffer): Promise<void> {
    await writeFile(this.setupFiles, patterns);
    await writeFile(this.setupName, name);
  }

  async keptSetup(): Promise<string | null> {
    return (await isRealFolder(this.path)) ? readText(this.setupName) : null;
  }

  async wipe(): Promise<void> {
    // The server's notes on the files go before the files, in case the server dies half way.
    for (const path of [this.setupName, this.setupFiles, this.agentExcludes, this.marker, this.index, this.path])
      await removeLarge(path);
  }

  /**
   * Starts from nothing, unless a setup has succeeded here, after which an agent may have worked. Says whether it wiped
   * the checkout.
   */
  async renewUnlessUsed(): Promise<boolean> {
    if ((await isRealFolder(this.path)) && (await readText(this.unused)) === null) return false;
    await this.wipe();
    await mkdir(dirname(this.unused), { recursive: true });
    await writeFile(this.unused, "");
    return true;
  }

  markUsed(): Promise<void> {
    return remove(this.unused);
  }

  /** Has the agent's own `git add -A` pass over what a setup command or a service has left. */
  async excludeSetup(patterns: Buffer): Promise<void> {
    await appendFile(
      join(this.gitDir, EXCLUDE),
      Buffer.concat([Buffer.from(SETUP_BEGINS), patterns, Buffer.from(SETUP_ENDS)]),
    );
  }

  /**
   * Keeps what the agent itself has told git to exclude, for this and later runs. The setup's files are judged by
   * whether the agent changed them. `fromHome` is its global ignore file. Call it once .git is sanitised.
   */
  async noteExcludes(fromHome: string | null): Promise<void> {
    const path = join(this.gitDir, EXCLUDE);
    const [before = "", ...blocks] = ((await readText(path)) ?? "").split(SETUP_BEGINS);
    const own = before + blocks.map((block) => block.split(SETUP_ENDS)[1] ?? "").join("");
    const all = fromHome && !own.includes(fromHome) ? `${fromHome}\n${own}` : own;
    await remove(path);
    await writeFile(this.agentExcludes, all);
    await this.writeExcludes();
  }

  /** Removes the lock that a killed git leaves. */
  unlock(): Promise<void> {
    return remove(`${this.index}.lock`);
  }

  /** Whether the path is a real folder that is reached through real folders of the checkout. */
  async isFolder(path: string): Promise<boolean> {
    const parts = path.split("/").filter(Boolean);
    for (let depth = 1; depth <= parts.length; depth++) {
      const folder = await unlessMissing(lstat(this.onDisk(parts.slice(0, depth).join("/"))));
      if (!folder?.isDirectory()) return false;
    }
    return !parts.includes("..");
  }

  /** Like `isFolder`, for a file or a link. */
  async holdsFile(path: string): Promise<boolean> {
    if (!(await this.isFolder(path.replace(/[^/]*$/, "")))) return false;
    const entry = await unlessMissing(lstat(this.onDisk(path)));
    return entry !== null && (entry.isFile() || entry.isSymbolicLink());
  }

  onDisk(path: string): Buffer {
    return Buffer.concat([Buffer.from(`${this.path}/`), Buffer.from(path, RAW.encoding)]);
  }

  /** Records that the files are exactly those of `commit`, so that a run from there starts at once. */
  async markClean(commit: string): Promise<void> {
    await writeFile(this.marker, commit);
  }

  private async createGitDir({ commit, branches, stashes }: Start): Promise<void> {
    const refs = Object.entries(branches).map(([name, id]) => [`refs/heads/${name}`, id]);
    const stash = stashes.slice(-1).map((id) => ["refs/stash", id]);
    await createGitDir(this.gitDir, this.mirror, this.tips, commit, Object.fromEntries([...refs, ...stash]));
    await this.writeExcludes();
    if (stashes.length === 0) return;
    const entries = stashes.map(
      (id, at) => `${stashes[at - 1] ?? NO_OBJECT} ${id} agent <agent> 1 +0000\tFrom an earlier run\n`,
    );
    await mkdir(join(this.gitDir, "logs/refs"), { recursive: true });
    await writeFile(join(this.gitDir, "logs/refs/stash"), entries.join(""));
  }

  private async writeExcludes(): Promise<void> {
    await mkdir(join(this.gitDir, "info"), { recursive: true });
    const text = (await readText(this.agentExcludes)) ?? "";
    await writeFile(join(this.gitDir, EXCLUDE), text === "" || text.endsWith("\n") ? text : `${text}\n`);
  }

  private async resetFiles(tree: string): Promise<void> {
    const wasEmpty = (await readdir(this.path)).every((name) => name === ".git");
    await this.git.run(["read-tree", "--reset", "-u", tree], { config: PARALLEL_CHECKOUT });
    if (wasEmpty) return;
    const config = { "core.excludesFile": this.setupFiles };
    // Removing a stray .gitignore uncovers the files that it hid.
    for (let pass = 0; pass < CLEANING_PASSES; pass++) if (!(await this.git.run(["clean", "-ffd"], { config }))) return;
  }

  /** Replaces a checkout that git cannot repair, such as one with folders that it may not write to. */
  private async startOver(start: Start): Promise<void> {
    // This command fails if the trouble is the mirror or a stopped run, which is no reason to lose the ignored files.
    await this.mirror.git.run(["cat-file", "-e", start.tree]);
    await this.wipe();
    await this.createGitDir(start);
    await this.resetFiles(start.tree);
  }

  private async handOver(start: Start): Promise<void> {
    await keepLineEnds(this);
    // Git compares the index's time with the files' to notice edits made in the same instant.
    await cp(this.index, join(this.gitDir, "index"), { preserveTimestamps: true });
    if (start.tree !== start.commit && start.merging.length + start.conflicts.size === 0)
      await this.unstage(start.commit);
    await this.openMerge(start);
    await this.renest(start.nested);
  }

  /**
   * Unstages new files, so that a line in .gitignore can still leave one out. A file that is ignored already was added
   * by force.
   */
  private async unstage(commit: string): Promise<void> {
    const forced = await this.git.run(
      ["ls-files", "-z", "--stage", "--cached", "--ignored", "--exclude-standard"],
      RAW,
    );
    await this.withAgentIndex.run(["read-tree", "--reset", commit]);
    if (forced)
      await this.withAgentIndex.run(["update-index", "-z", "--index-info"], { input: nulSeparated(fields(forced)) });
  }

  /** A nested repository's history does not travel, but it must not pass for plain files on another machine. */
  private async renest(folders: string[]): Promise<void> {
    for (const folder of folders) {
      if (!(await this.isFolder(folder)) || (await unlessMissing(lstat(this.onDisk(`${folder}/.git`))))) continue;
      for (const part of ["objects", "refs"]) await mkdir(this.onDisk(`${folder}/.git/${part}`), { recursive: true });
      await writeFile(this.onDisk(`${folder}/.git/HEAD`), "ref: refs/heads/main\n");
    }
  }

  private async openMerge({ merging, conflicts }: Start): Promise<void> {
    if (merging.length > 0) {
      await writeFile(join(this.gitDir, "MERGE_HEAD"), `${merging.join("\n")}\n`);
      await writeFile(join(this.gitDir, "MERGE_MODE"), "no-ff");
      const what = merging.includes(this.tips.base) ? "the base branch" : "earlier work";
      await writeFile(join(this.gitDir, "MERGE_MSG"), `Merge ${what}\n`);
    }
    const entries = [...conflicts]
      .filter(([, stages]) => stages.length > 0)
      .flatMap(([path, stages]) => [`0 ${NO_OBJECT} 0`, ...stages].map((stage) => `${stage}\t${path}\0`));
    if (entries.length > 0)
      await this.withAgentIndex.run(["update-index", "-z", "--index-info"], { input: entries.join("") });
  }
}
