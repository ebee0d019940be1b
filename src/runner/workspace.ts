import { rename } from "node:fs/promises";
import { isPassing } from "../core/errors.js";
import type { AgentResult, Role } from "../core/model.js";
import { ROLES } from "../core/roles.js";
import type { CheckoutFacts, Conventions } from "../core/runs/brief.js";
import { CardFolder } from "./card-folder.js";
import { contentOf, ExtraContent, readsOf } from "./content/extra-content.js";
import type { Submodules } from "./content/gitlinks.js";
import { surveyOf } from "./content/survey.js";
import type { Environment } from "./environment.js";
import { remove } from "./files.js";
import { Checkout } from "./git/checkout.js";
import type { Collected } from "./git/collect.js";
import { collect, collectDraft, workAt } from "./git/collect.js";
import { startWithBaseConfiguration } from "./git/fork.js";
import type { Leftover } from "./git/leftovers.js";
import type { Mirror, Tips } from "./git/mirror.js";
import { Mirrors } from "./git/mirrors.js";
import type { Setup } from "./git/setup.js";
import { prepareWithSetup } from "./git/setup.js";
import {
  factsOf,
  type Planned,
  planStart,
  publishedIn,
  restoreStart,
  type SavedStart,
  saveStart,
  startAt,
  unseenBy,
} from "./git/start.js";
import { RunRecord } from "./record.js";
import type { Job } from "./runner.js";
import { prepareScratch } from "./scratch.js";
import { Secrets } from "./secrets.js";
import type { Place } from "./staged-run.js";
import { RunFailure } from "./staged-run.js";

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
  /** Set where the folder will hold an author's work on a branch. */
  owner?: { cardId: number; runId: number; branch: string };
}

/** A folder that is ready for an agent. Call its functions only once the agent's processes are gone. */
export interface Workspace {
  place: Place;
  plan: Plan;
  /** After a run that finished. */
  collect(result: AgentResult, secrets?: Secrets): Promise<Collected>;
  /** After any other. */
  save(secrets?: Secrets): Promise<Collected>;
  /** Set for a checkout that holds no work. Moves it to `bin`, since deleting it would hold up the run. Never throws. */
  retire?(bin: string): Promise<void>;
}

/** `kept` says what became of earlier unpushed work, if there was any. */
type Beginning = Planned & { kept?: "here" | "lost" };

/** Takes the place of deciding where a run starts, and of fetching that. */
export type Planner = (mirror: Mirror) => Promise<Planned>;

type SetUp = (place: Place) => Promise<void>;

const NOTHING: Collected = { work: null, faults: [], notes: [] };

/** The folders in `cards/` of the server's home. */
export class Workspaces {
  readonly mirrors: Mirrors;

  constructor(
    private readonly home: string,
    env: Environment,
    private readonly planner?: Planner,
  ) {
    this.mirrors = new Mirrors(home, env);
  }

  folderOf(cardId: number): CardFolder {
    return new CardFolder(this.home, cardId);
  }

  /** Decides where a run starts, and brings its objects here. */
  async plan(job: Job, mirror: Mirror, secrets: Secrets): Promise<Beginning> {
    const { card, role } = job.brief;
    this.folderOf(card.id).noteOrigin(mirror.branch.origin.key);
    if (this.planner) return this.planner(mirror);
    const tips = await mirror.fetch();
    if (job.distrusted)
      return { tips, start: await startWithBaseConfiguration(mirror, tips.head ?? tips.base, tips.base) };
    if (!ROLES[role].writes) return { tips, start: startAt(tips.head ?? tips.base) };
    if (tips.head === null && (await mirror.isNameTaken())) throw nameTaken(mirror.branch.name);

    const stranded = tips.head === null ? job.stranded : undefined;
    const kept = (await this.keptFor(job, mirror, secrets)) ?? stranded ?? null;
    const whole = [
      "rev-list",
      "--quiet",
      "--objects",
      kept?.commit ?? "",
      "--not",
      ...publishedIn({ tips, start: startAt(tips.base) }),
    ];
    const isReadable =
      kept !== null && (await mirror.mended(() => mirror.git.run(whole)).then(() => true, lostUnlessPassing));
    const start = await planStart(mirror, tips, {
      kept: isReadable ? kept : null,
      mergeBase: job.mergeBase,
      mergedHead: job.mergedHead,
      startsWith: job.startsWith,
    });
    return { tips, start, kept: kept === null ? undefined : isReadable ? "here" : "lost" };
  }

  /** Calls `setUp` if and when the job's setup command is due. */
  async prepare(
    job: Job,
    signal: AbortSignal,
    setUp?: SetUp,
    secrets = new Secrets([]),
  ): Promise<Workspace & { facts: CheckoutFacts | null; lessons: string[] }> {
    const { branch, brief, runId } = job;
    const folder = this.folderOf(brief.card.id);
    if (!branch) {
      if (ROLES[brief.role].writes) await folder.startOver(job.discardedRunId ?? 0);
      await prepareScratch(folder.path, brief.role, setupOf(job, setUp && (() => setUp(folder.placeFor(brief.role)))));
      return { ...this.open(job, null, {}), facts: null, lessons: [] };
    }
    const mirror = await this.mirrors.open(branch, signal);
    return mirror.mended(async () => {
      const { tips, start, kept } = await this.plan(job, mirror, secrets);
      const { conventions } = await surveyOf(mirror, tips.base);
      const { leftovers, fetched } = await this.checkOut(job, brief.role, mirror, { tips, start }, setUp);
      const owner = ROLES[brief.role].writes ? { cardId: brief.card.id, runId, branch: branch.name } : undefined;
      const content = fetched && { content: contentOf(fetched.submodules, fetched.lfs) };
      const facts = {
        ...(await factsOf(mirror, { tips, start }, kept)),
        ...content,
        unseen: await unseenBy(job, mirror, tips),
      };
      return {
        ...this.open(job, mirror, { git: { tips, start: saveStart(start), leftovers, conventions, fetched }, owner }),
        facts,
        lessons: brief.lessons ?? (await this.lessonsFor(mirror, tips)),
      };
    });
  }

  /** From the default branch, where only what people have merged is. */
  async lessonsFor(mirror: Mirror, tips: Tips): Promise<string[]> {
    const base = mirror.branch.lessonsFrom;
    const commit = base
      ? (await (await this.mirrors.open({ ...mirror.branch, base }, mirror.git.signal)).fetch()).base
      : tips.base;
    return (await surveyOf(mirror, commit)).lessons;
  }

  /** A checkout of `commit` that no agent has worked in. With `anew`, no earlier check has left anything there either. */
  async prepareCheck(
    job: Job,
    mirror: Mirror,
    tips: Tips,
    commit: string,
    setUp: SetUp,
    anew: boolean,
  ): Promise<Place> {
    const { checkout } = this.folderOf(job.brief.card.id).placeFor("verify");
    if (anew) await new Checkout(checkout, mirror, tips).wipe();
    const { fetched } = await this.checkOut(job, "verify", mirror, { tips, start: startAt(commit) }, setUp);
    return this.placeOf(job, "verify", mirror, fetched?.submodules);
  }

  /** A folder that was prepared before, as its agent left it. */
  async reopen(job: Job, plan: Plan, signal?: AbortSignal): Promise<Workspace> {
    return this.open(job, job.branch && (await this.mirrors.open(job.branch, signal)), plan);
  }

  discard(cardId: number, isDone: boolean): Promise<void> {
    return this.folderOf(cardId).discard(isDone, (key) => this.mirrors.forget(key, cardId));
  }

  /** The board's record, unless a later run has left work here that the board has not had. */
  private async keptFor(job: Job, mirror: Mirror, secrets: Secrets): Promise<Job["kept"]> {
    const { kept, runId, savedRunId = Infinity, discardedRunId = 0 } = job;
    const folder = this.folderOf(job.brief.card.id);
    await folder.startOver(discardedRunId);
    const unsaved = new RunRecord<Plan>(folder.unsavedRun);
    const plan = await unsaved.read("plan");
    if (plan?.owner?.branch === mirror.branch.name) {
      for (const value of (await unsaved.read("secrets")) ?? []) secrets.add(value);
      await this.open(job, mirror, plan).save(secrets).catch(lostUnlessPassing);
    }
    await remove(unsaved.folder);
    const last = await folder.lastWork();
    const isNewer = last?.branch === mirror.branch.name && last.runId > savedRunId && last.runId < runId;
    return isNewer ? { ...last.work, squash: kept?.squash } : kept;
  }

  private async checkOut(
    job: Job,
    use: Role | "verify",
    mirror: Mirror,
    { tips, start }: Planned,
    setUp?: SetUp,
  ): Promise<{ leftovers: Leftover[]; fetched: ExtraContent["fetched"] }> {
    const checkout = new Checkout(this.placeOf(job, use, mirror).checkout, mirror, tips);
    const extraContent = new ExtraContent(checkout, this.mirrors);
    const setup = setupOf(job, setUp && (() => setUp(this.placeOf(job, use, mirror, extraContent.submodules))));
    return { leftovers: await prepareWithSetup(checkout, start, setup, extraContent), fetched: extraContent.fetched };
  }

  private placeOf({ brief }: Job, use: Role | "verify", mirror: Mirror | null, submodules?: Submodules): Place {
    const reads = [...(mirror?.objectFolders ?? []), ...(submodules ? readsOf(submodules) : [])];
    return this.folderOf(brief.card.id).placeFor(use, reads);
  }

  private open(job: Job, mirror: Mirror | null, plan: Plan): Workspace {
    const { card, role } = job.brief;
    const place = this.placeOf(job, role, mirror, plan.git?.fetched?.submodules);
    const save = async (): Promise<Collected> => NOTHING;
    if (!mirror || !plan.git) return { place, plan, collect: save, save };
    const { tips, leftovers, fetched } = plan.git;
    const start = restoreStart(plan.git.start);
    const checkout = new Checkout(place.checkout, mirror, tips);
    if (!ROLES[role].writes) {
      return {
        place,
        plan,
        save,
        collect: async () => ({ ...NOTHING, work: await workAt(mirror, { tips, start }, start.commit) }),
        // One that cannot be moved goes with its card.
        retire: (bin) =>
          rename(checkout.path, bin)
            .then(() => checkout.wipe())
            .catch(() => {}),
      };
    }

    const collecting = { leftovers, home: place.home, submodules: fetched?.submodules, relayed: job.relayed === true };
    const noted = async (step: () => Promise<Collected>): Promise<Collected> => {
      const collected = await mirror.mended(step);
      const { work } = collected;
      if (work)
        this.folderOf(card.id).noteWork({ runId: plan.owner?.runId ?? job.runId, branch: mirror.branch.name, work });
      return collected;
    };
    return {
      place,
      plan,
      collect: (result, secrets = new Secrets([])) =>
        noted(() => collect(checkout, start, { ...collecting, secrets }, commitMessage(job, tips, result))),
      save: (secrets = new Secrets([])) => noted(() => collectDraft(checkout, start, { ...collecting, secrets })),
    };
  }
}

function setupOf({ setup, profile, sealed }: Job, run?: () => Promise<void>): Setup | null {
  return setup && run
    ? { once: profile.setup_env.length > 0 || sealed ? JSON.stringify([setup, profile.setup_env]) : null, run }
    : null;
}

/** Work counts as lost only if trying again could not bring it back. */
function lostUnlessPassing(error: unknown): false {
  if (isPassing(error)) throw error;
  return false;
}

function nameTaken(name: string): RunFailure {
  const renameTo = name.replaceAll("/", "-");
  const error = `The repository has a branch ${name.split("/")[0]}, so the card's branch is ${renameTo}, and not ${name}.`;
  return new RunFailure({ kind: "interrupted", error, renameTo });
}

function commitMessage({ brief, mergeBase }: Job, { head }: Tips, result: AgentResult): string {
  const rework = mergeBase ? "Merge the base branch" : "Address feedback";
  return result.commit_message?.trim() || (head === null ? brief.card.title : rework);
}
