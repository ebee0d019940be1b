import { mkdirSync, writeFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { AgentResult, Work } from "../core/model.js";
import type { CheckoutFacts, Conventions } from "../core/runs/brief.js";
import { contentOf, ExtraContent, hasLfs, readsOf } from "./content/extra-content.js";
import type { Submodules } from "./content/submodules.js";
import { surveyOf } from "./content/survey.js";
import { remove, unlessMissing } from "./files.js";
import { Checkout } from "./git/checkout.js";
import { collect } from "./git/collect.js";
import { differsFromBase } from "./git/history.js";
import { Leak } from "./git/leaks.js";
import type { Leftover } from "./git/leftovers.js";
import type { Mirror, Mirrors, Tips } from "./git/mirror.js";
import { prepareWithSetup } from "./git/setup.js";
import { factsOf, type Planned, planStart, restoreStart, type SavedStart, saveStart } from "./git/start.js";
import type { Job } from "./runner.js";
import { prepareScratch } from "./scratch.js";
import { Secrets } from "./secrets.js";
import type { Place } from "./staged-run.js";

/** How a folder was prepared, as plain data. A scratch card's has nothing to say. */
export interface Plan {
  git?: {
    tips: Tips;
    start: SavedStart;
    leftovers: Leftover[];
    conventions: Conventions;
    /** Left out where there is neither a submodule nor a file in LFS. */
    fetched?: { submodules: Submodules; lfs: boolean };
  };
}

/** A folder that is ready for an agent. */
export interface Workspace {
  place: Place;
  plan: Plan;
  facts: CheckoutFacts | null;
  /** Call it only after a success, once the agent's processes are gone. */
  collect(result: AgentResult, secrets?: Secrets): Promise<Work | null>;
}

/** Decides where a run starts, and brings its objects into the mirror. */
export type Planner = (job: Job, mirror: Mirror) => Promise<Planned>;

const fromOrigin: Planner = async (job, mirror) => {
  const tips = await mirror.fetch();
  const wanted = job.brief.role === "author" ? job : { kept: null, mergeBase: false };
  return { tips, start: await planStart(mirror, tips, wanted) };
};

/** The folders under `root`, one for each card. */
export class Workspaces {
  constructor(
    private readonly root: string,
    readonly mirrors: Mirrors,
    private readonly planner: Planner = fromOrigin,
  ) {}

  /** Notes that the card uses the mirror, for `discard`. */
  async plan(job: Job, mirror: Mirror): Promise<Planned> {
    const origins = join(this.root, String(job.brief.card.id), "origins");
    // Nothing between a claim and its fetch yields, or the claim's writes to GitHub would all go first.
    mkdirSync(origins, { recursive: true });
    writeFileSync(join(origins, mirror.branch.origin.key), "");
    const planned = await this.planner(job, mirror);
    const { signOff, origin } = mirror.branch;
    if (signOff || origin.signer) await mirror.recordBase(job.brief.card.id, planned.tips.base);
    return planned;
  }

  /** Calls `setUp` if and when the job's setup command is due. */
  async prepare(job: Job, signal: AbortSignal, setUp?: (place: Place) => Promise<void>): Promise<Workspace> {
    const { branch, brief, profile } = job;
    const folder = join(this.root, String(brief.card.id));
    const mirror = branch && (await this.mirrors.open(branch, signal));
    const place = this.placeOf(job, mirror);
    const once = profile.setup_env.length > 0 ? JSON.stringify([job.setup, profile.setup_env]) : null;
    const setup =
      job.setup && setUp
        ? { once, run: (reads: string[] = []) => setUp({ ...place, reads: [...place.reads, ...reads] }) }
        : null;
    if (!mirror) {
      await prepareScratch(folder, brief.role, setup);
      return this.open(job, null, {});
    }

    const { tips, start } = await this.plan(job, mirror);
    const { conventions } = await surveyOf(mirror, tips.base);
    const checkout = new Checkout(place.checkout, mirror, tips);
    const extraContent = new ExtraContent(checkout, this.mirrors);
    const withSubmodules = setup && { once, run: () => setup.run(readsOf(extraContent.submodules)) };
    const leftovers = await prepareWithSetup(checkout, start, withSubmodules, extraContent);
    return this.open(job, mirror, {
      git: { tips, start: saveStart(start), leftovers, conventions, fetched: extraContent.fetched },
    });
  }

  /** A folder that an earlier server prepared, as its agent left it. */
  async reopen(job: Job, plan: Plan, signal: AbortSignal): Promise<Workspace> {
    return this.open(job, job.branch && (await this.mirrors.open(job.branch, signal)), plan);
  }

  async discard(cardId: number): Promise<void> {
    const folder = join(this.root, String(cardId));
    const keys = await unlessMissing(readdir(join(folder, "origins")));
    for (const key of keys ?? []) await this.mirrors.forget(key, cardId);
    // A scratch card has no origin, and its author's folder is its only result. So the origins go last, or a repeat
    // after a kill would take any card for a scratch one.
    const spared = keys ? "origins" : "author";
    for (const name of (await unlessMissing(readdir(folder))) ?? []) {
      if (name !== spared) await remove(join(folder, name));
    }
    if (keys || (await unlessMissing(readdir(folder)))?.length === 0) await remove(folder);
  }

  private placeOf({ brief }: Job, mirror: Mirror | null): Place {
    const checkout = join(this.root, String(brief.card.id), brief.role);
    const reads = mirror ? [join(mirror.path, "objects")] : [];
    return { checkout, home: `${checkout}.home`, notes: `${checkout}.notes`, reads };
  }

  private open(job: Job, mirror: Mirror | null, plan: Plan): Workspace {
    const place = this.placeOf(job, mirror);
    if (!mirror || !plan.git) return { place, plan, facts: null, collect: async () => null };
    const { card, role } = job.brief;
    const { tips, leftovers, fetched } = plan.git;
    if (fetched) place.reads.push(...readsOf(fetched.submodules));
    const start = restoreStart(plan.git.start);
    const checkout = new Checkout(place.checkout, mirror, tips);

    async function commitOf(result: AgentResult, secrets: Secrets): Promise<string> {
      try {
        return await collect(checkout, start, {
          cardId: card.id,
          message: commitMessage(job, result),
          leftovers,
          secrets,
          submodules: fetched?.submodules,
          lfs: !job.relayed && (await hasLfs(checkout)),
        });
      } catch (error) {
        // Ignored files and the agent's memory of its work could bring the secret back.
        if (error instanceof Leak) await Promise.all([checkout.wipe(), remove(place.home), remove(place.notes)]);
        throw error;
      }
    }

    return {
      place,
      plan,
      facts: {
        ...factsOf(mirror.branch.name, { tips, start }),
        ...(fetched && { content: contentOf(fetched.submodules, fetched.lfs) }),
      },
      async collect(result, secrets = new Secrets([])) {
        const commit = role === "author" ? await commitOf(result, secrets) : start.commit;
        return { commit, onto: tips.head, changed: await differsFromBase(mirror.git, commit, tips.base) };
      },
    };
  }
}

function commitMessage({ brief, mergeBase }: Job, result: AgentResult): string {
  const rework = mergeBase ? "Merge the base branch" : "Address feedback";
  return result.commit_message?.trim() || (brief.intent === "fresh" ? brief.card.title : rework);
}
