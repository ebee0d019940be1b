import { cp, lstat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ensureRealFolder, isRealFolder, readText, remove, unlessMissing } from "../files.js";
import { type Git, RAW } from "./command.js";
import { createGitDir } from "./git-dir.js";
import type { Mirror, Tips } from "./mirror.js";
import type { Start } from "./start.js";

const NO_OBJECT = "0".repeat(40);
const CLEANING_PASSES = 5;

/**
 * An agent's repository. The server has its own index beside it and gives the agent a copy, since git trusts the paths
 * in an index and would delete `../file` if one were listed.
 */
export class Checkout {
  readonly gitDir: string;
  /** Safe only while .git is new or sanitised. */
  readonly git: Git;
  readonly withAgentIndex: Git;
  private readonly index: string;
  /** Where the agent left its refs, once collecting has begun to replace them. */
  readonly leftPath: string;
  private readonly marker: string;
  private readonly setupName: string;
  private readonly setupFiles: string;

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
    this.leftPath = `${beside}.left`;
    this.setupName = `${beside}.setup`;
    this.setupFiles = `${beside}.exclude`;
    this.git = mirror.git.with({ GIT_DIR: this.gitDir, GIT_WORK_TREE: path, GIT_INDEX_FILE: this.index }, path);
    this.withAgentIndex = this.git.with({ GIT_INDEX_FILE: join(this.gitDir, "index") });
  }

  /** Throws away all that an earlier run left, except ignored files and those of a kept setup. */
  async prepare(start: Start): Promise<void> {
    const clean = (await readText(this.marker)) === start.tree && (await isRealFolder(this.path));
    await remove(this.marker);
    await remove(this.leftPath);
    await this.unlock();
    await ensureRealFolder(this.path);
    await createGitDir(this.gitDir, this.mirror, this.tips, start.commit);
    if (!clean) await this.resetFiles(start.tree).catch(() => this.startOver(start));
    await this.handOver(start);
  }

  /** Undoes whatever a setup command did to .git, and leaves the files alone. */
  async renewGitDir(start: Start): Promise<void> {
    if (!(await isRealFolder(this.path))) throw new Error("The setup command removed or replaced its checkout.");
    await createGitDir(this.gitDir, this.mirror, this.tips, start.commit);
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
    // The claims about the files go first, in case the server dies half way.
    for (const path of [this.setupName, this.setupFiles, this.marker, this.index, this.path]) await remove(path);
  }

  /** Removes the lock that a killed git leaves. */
  unlock(): Promise<void> {
    return remove(`${this.index}.lock`);
  }

  /** Whether it is a file or link that is reached through real folders of the checkout. */
  async holdsFile(path: string): Promise<boolean> {
    const parts = path.split("/");
    if (parts.includes("..")) return false;
    for (let depth = 1; depth < parts.length; depth++) {
      const folder = await unlessMissing(lstat(this.onDisk(parts.slice(0, depth).join("/"))));
      if (!folder?.isDirectory()) return false;
    }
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

  private async resetFiles(tree: string): Promise<void> {
    await this.git.run(["read-tree", "--reset", "-u", tree]);
    const config = { "core.excludesFile": this.setupFiles };
    // Removing a stray .gitignore uncovers the files that it hid.
    for (let pass = 0; pass < CLEANING_PASSES; pass++) if (!(await this.git.run(["clean", "-ffd"], { config }))) return;
  }

  /** For a checkout that git cannot repair, such as one with folders that it may not write to. */
  private async startOver(start: Start): Promise<void> {
    // Fails if the trouble is the mirror or a stopped run, which is no reason to lose the ignored files.
    await this.mirror.git.run(["cat-file", "-e", start.tree]);
    await this.wipe();
    await createGitDir(this.gitDir, this.mirror, this.tips, start.commit);
    await this.resetFiles(start.tree);
  }

  private async handOver(start: Start): Promise<void> {
    // Git compares the index's time with the files' to notice edits made in the same instant.
    await cp(this.index, join(this.gitDir, "index"), { preserveTimestamps: true });
    await this.openMerge(start);
  }

  private async openMerge({ merging, conflicts }: Start): Promise<void> {
    if (merging.length > 0) {
      await writeFile(join(this.gitDir, "MERGE_HEAD"), `${merging.join("\n")}\n`);
      await writeFile(join(this.gitDir, "MERGE_MODE"), "no-ff");
      const what = merging.includes(this.tips.base) ? "the base branch" : "earlier work";
      await writeFile(join(this.gitDir, "MERGE_MSG"), `Merge ${what}\n`);
    }
    if (conflicts.size === 0) return;
    const entries = [...conflicts].flatMap(([path, stages]) =>
      [`0 ${NO_OBJECT} 0`, ...stages].map((stage) => `${stage}\t${path}\0`),
    );
    await this.withAgentIndex.run(["update-index", "-z", "--index-info"], { input: entries.join("") });
  }
}
