import { cp, lstat, mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { CheckoutFacts } from "../core/brief.js";
import type { AgentResult, Role, Work } from "../core/model.js";
import { ensureRealFolder, remove, unlessMissing } from "./files.js";
import { Checkout } from "./git/checkout.js";
import { collect } from "./git/collect.js";
import { differsFromBase } from "./git/history.js";
import type { Mirrors } from "./git/mirror.js";
import { planStart } from "./git/start.js";
import type { Branch, Job } from "./runner.js";

/** A folder that is ready for an agent. */
export interface Workspace {
  path: string;
  facts: CheckoutFacts | null;
  /** Call it only after a success, once the agent's processes are gone. */
  collect(result: AgentResult): Promise<Work | null>;
}

/** The folders under `root`, one for each card. */
export class Workspaces {
  constructor(
    private readonly root: string,
    private readonly mirrors: Mirrors,
  ) {}

  prepare(job: Job, signal: AbortSignal): Promise<Workspace> {
    const folder = join(this.root, String(job.brief.card.id));
    return job.branch ? this.prepareCheckout(folder, job, job.branch, signal) : prepareScratch(folder, job.brief.role);
  }

  async discard(cardId: number): Promise<void> {
    const folder = join(this.root, String(cardId));
    const keys = await unlessMissing(readdir(join(folder, "origins")));
    for (const key of keys ?? []) await this.mirrors.forget(key, cardId);
    // A scratch card has no origin, and its author's folder is its only result.
    await remove(keys ? folder : join(folder, "reviewer"));
  }

  private async prepareCheckout(folder: string, job: Job, branch: Branch, signal: AbortSignal): Promise<Workspace> {
    const { card, role } = job.brief;
    const mirror = await this.mirrors.open(branch, signal);
    await mkdir(join(folder, "origins"), { recursive: true });
    await writeFile(join(folder, "origins", branch.origin.key), "");

    const tips = await mirror.fetch();
    const start = await planStart(mirror, tips, role === "author" ? job : { kept: null, mergeBase: false });
    const checkout = new Checkout(join(folder, role), mirror, tips);
    await checkout.prepare(start);
    return {
      path: checkout.path,
      facts: { branch: branch.name, base: tips.baseName, head: start.commit, conflicts: [...start.conflicts.keys()] },
      async collect(result) {
        const commit =
          role === "author" ? await collect(checkout, start, card.id, commitMessage(job, result)) : start.commit;
        return { commit, onto: tips.head, changed: await differsFromBase(mirror.git, commit, tips.base) };
      },
    };
  }
}

function commitMessage({ brief, mergeBase }: Job, result: AgentResult): string {
  const rework = mergeBase ? "Merge the base branch" : "Address feedback";
  return result.commit_message?.trim() || (brief.intent === "fresh" ? brief.card.title : rework);
}

async function prepareScratch(folder: string, role: Role): Promise<Workspace> {
  const original = join(folder, "author");
  const path = join(folder, role);
  await ensureRealFolder(original);
  if (role === "reviewer") {
    await remove(path);
    await cp(original, path, { recursive: true, verbatimSymlinks: true, filter: isCopyable });
  }
  return { path, facts: null, collect: async () => null };
}

async function isCopyable(path: string): Promise<boolean> {
  const entry = await lstat(path);
  return entry.isFile() || entry.isDirectory() || entry.isSymbolicLink();
}
