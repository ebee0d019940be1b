import { cp, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ensureRealFolder, isRealFolder, readText, remove } from "../files.js";
import type { Git } from "./command.js";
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
  private readonly marker: string;

  constructor(
    readonly path: string,
    readonly mirror: Mirror,
    readonly tips: Tips,
  ) {
    this.gitDir = join(path, ".git");
    this.index = `${path}.index`;
    this.marker = `${path}.clean`;
    this.git = mirror.git.with({ GIT_DIR: this.gitDir, GIT_WORK_TREE: path, GIT_INDEX_FILE: this.index }, path);
    this.withAgentIndex = this.git.with({ GIT_INDEX_FILE: join(this.gitDir, "index") });
  }

  /** Throws away all that an earlier run left, except ignored files. */
  async prepare(start: Start): Promise<void> {
    const clean = (await readText(this.marker)) === start.tree && (await isRealFolder(this.path));
    await remove(this.marker);
    await ensureRealFolder(this.path);
    await createGitDir(this.gitDir, this.mirror, this.tips, start.commit);
    if (!clean) await this.resetFiles(start.tree).catch(() => this.startOver(start));
    // Git compares the index's time with the files' to notice edits made in the same instant.
    await cp(this.index, join(this.gitDir, "index"), { preserveTimestamps: true });
    await this.openMerge(start);
  }

  /** Records that the files are exactly those of `commit`, so that a run from there starts at once. */
  async markClean(commit: string): Promise<void> {
    await writeFile(this.marker, commit);
  }

  private async resetFiles(tree: string): Promise<void> {
    await remove(`${this.index}.lock`);
    await this.git.run(["read-tree", "--reset", "-u", tree]);
    // Removing a stray .gitignore uncovers the files that it hid.
    for (let pass = 0; pass < CLEANING_PASSES; pass++) if (!(await this.git.run(["clean", "-ffd"]))) return;
  }

  /** For a checkout that git cannot repair, such as one with folders that it may not write to. */
  private async startOver(start: Start): Promise<void> {
    // Fails if the trouble is the mirror or a stopped run, which is no reason to lose the ignored files.
    await this.mirror.git.run(["cat-file", "-e", start.tree]);
    await remove(this.index);
    await remove(this.path);
    await createGitDir(this.gitDir, this.mirror, this.tips, start.commit);
    await this.resetFiles(start.tree);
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
