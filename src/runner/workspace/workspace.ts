import { rename } from "node:fs/promises";
import type { CheckoutFacts, Conventions } from "../../core/model/brief.js";
import { ROLES } from "../../core/model/roles.js";
import type { AgentResult, Work } from "../../core/model/runs.js";
import { isWorthRetrying } from "../../core/tools/errors.js";
import { Checkout } from "../git/checkout/checkout.js";
import { startWithBaseConfiguration } from "../git/checkout/fork.js";
import { instructionsFor } from "../git/checkout/instructions.js";
import { type Leftover, leftByServices } from "../git/checkout/leftovers.js";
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
} from "../git/checkout/start.js";
import { type Collected, collect, collectDraft, workAt } from "../git/collect/collect.js";
import { type Differences, differencesIn } from "../git/collect/submodule-edits.js";
import type { Submodules } from "../git/content/gitlinks.js";
import { surveyOf } from "../git/content/survey.js";
import { contentOf } from "../git/filling/extra-content.js";
import type { Mirror, Tips } from "../git/mirror/mirror.js";
import { Mirrors } from "../git/mirror/mirrors.js";
import { Secrets } from "../log/secrets.js";
import { type NotReady, RunFailure } from "../ports/run-failure.js";
import type { Job } from "../ports/runner.js";
import { RunRecord } from "../stage/record.js";
import type { Place } from "../stage/surroundings.js";
import type { Environment } from "../tools/environment.js";
import { remove } from "../tools/files.js";
import { CardFolder } from "./card-folder.js";
import { Checkouts, withObjects } from "./checkouts.js";
import { prepareScratch } from "./scratch.js";
import { onceName, SetupRun, type Stagehand } from "./setup-run.js";

/** How a folder was prepared, as plain data. A scratch card's has nothing to say. */
export interface Plan {
  git?: {
    tips: Tips;
    start: SavedStart;
    leftovers: Leftover[];
    conventions: Conventions;
    /** Left out where there is neither a submodule nor a file in LFS. */
    fetched?: { submodules: Submodules; lfs: boolean };
    inSubmodules?: Differences;
  };
  /** Set where the folder will hold an author's work on a branch. */
  owner?: { cardId: number; runId: number; branch: string };
}

/** A folder that is ready for an agent. Call its functions only once the agent's processes are gone. */
export interface Workspace {
  place: Place;
  plan: Plan;
  /** Collects the work of a run that finished. */
  collect(result: AgentResult, secrets?: Secrets): Promise<Collected>;
  /** Saves the work of a run that did not finish. */
  save(secrets?: Secrets): Promise<Collected>;
  /** Set for a checkout that holds no work. Moves it to `bin`, since deleting it would hold up the run. Never throws. */
  retire?(bin: string): Promise<void>;
}

export interface NewWorkspace extends Workspace {
  facts: CheckoutFacts | null;
  lessons: string[];
  /** Set if the setup failed on what is checked out. */
  unready?: NotReady;
  /** Set for an author's checkout. Adds to the plan that what is new in it is the services', and no work. */
  passOverServices?(): Promise<void>;
}

/** `kept` says what became of earlier unpushed work, if there was any. */
type Beginning = Planned & { kept?: "here" | "lost" };

/** Takes the place of deciding where a run starts, and of fetching that. */
export type Planner = (mirror: Mirror) => Promise<Planned>;

const NOTHING: Collected = { work: null, faults: [], notes: [] };

/** The folders in `cards/` of the server's home. */
export class Workspaces {
  readonly mirrors: Mirrors;
  readonly checkouts: Checkouts;

  constructor(
    private readonly home: string,
    env: Environment,
    private readonly planner?: Planner,
  ) {
    this.mirrors = new Mirrors(home, env);
    this.checkouts = new Checkouts(this.mirrors, env);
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
    if (job.checkOnly) return planCheck(mirror, tips, job.kept);
    if (job.distrusted)
      return { tips, start: await startWithBaseConfiguration(mirror, tips.head ?? tips.base, tips.base) };
    if (!ROLES[role].writes) return { tips, start: startAt(tips.head ?? tips.base) };
    if (tips.head === null && (await mirror.isNameTaken())) throw nameTaken(mirror.branch.name);

    const stranded = tips.head === null ? job.stranded : undefined;
    const kept = (await this.keptFor(job, mirror, secrets)) ?? stranded ?? null;
    const isReadable = kept !== null && (await canRead(mirror, tips, kept));
    const start = await planStart(mirror, tips, {
      kept: isReadable ? kept : null,
      mergeBase: job.mergeBase,
      stacking: job.stacking,
      startsWith: job.startsWith,
    });
    return { tips, start, kept: kept === null ? undefined : isReadable ? "here" : "lost" };
  }

  /** Without `staged`, no setup is run. */
  async prepare(job: Job, signal: AbortSignal, staged?: Stagehand, secrets = new Secrets([])): Promise<NewWorkspace> {
    const { branch, brief, runId } = job;
    const folder = this.folderOf(brief.card.id);
    const place = folder.placeFor(brief.role);
    if (!branch) {
      if (ROLES[brief.role].writes) await folder.startOver(job.discardedRunId ?? 0);
      const setupRun = job.setup && staged && new SetupRun(job, staged, null);
      const setup = setupRun ? { once: onceName(job), run: () => setupRun.run(place, false) } : null;
      await prepareScratch(folder.path, brief.role, setup);
      return { ...this.open(job, null, {}), facts: null, lessons: [] };
    }
    const mirror = await this.mirrors.open(branch, signal);
    return mirror.mended(async () => {
      const { tips, start, kept } = await this.plan(job, mirror, secrets);
      const { conventions } = await surveyOf(mirror, tips.base);
      const made = await this.checkouts.make({ job, mirror, tips, start, place, staged });
      const { leftovers, fetched, unready } = made;
      const owner = ROLES[brief.role].writes ? { cardId: brief.card.id, runId, branch: branch.name } : undefined;
      const inSubmodules = owner && fetched && (await differencesIn(made.checkout, fetched.submodules));
      const content = fetched && { content: contentOf(fetched.submodules, fetched.lfs) };
      const facts = {
        ...(await factsOf(mirror, { tips, start }, kept)),
        ...content,
        unseen: await unseenBy(job, mirror, tips),
        instructions: await instructionsFor(brief, mirror, { tips, start }),
      };
      const git = { tips, start: saveStart(start), leftovers, conventions, fetched, inSubmodules };
      return {
        ...this.open(job, mirror, { git, owner }),
        facts,
        lessons: brief.lessons ?? (await this.lessonsFor(mirror, tips)),
        unready,
        passOverServices: owner && (async () => void leftovers.push(...(await leftByServices(made.checkout)))),
      };
    });
  }

  /** Reads the lessons from the default branch, where only what people have merged is. */
  async lessonsFor(mirror: Mirror, tips: Tips): Promise<string[]> {
    const base = mirror.branch.lessonsFrom;
    const commit = base ? await this.mirrors.fetchBase(mirror, base) : tips.base;
    return (await surveyOf(mirror, commit)).lessons;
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

  private open(job: Job, mirror: Mirror | null, plan: Plan): Workspace {
    const { card, role } = job.brief;
    const place = withObjects(this.folderOf(card.id).placeFor(role), mirror, plan.git?.fetched?.submodules);
    const save = async (): Promise<Collected> => NOTHING;
    if (!mirror || !plan.git) return { place, plan, collect: save, save };
    const { tips, leftovers, fetched, inSubmodules } = plan.git;
    const start = restoreStart(plan.git.start);
    const checkout = new Checkout(place.checkout, mirror, tips);
    if (!ROLES[role].writes) {
      return {
        place,
        plan,
        save,
        collect: async () => ({ ...NOTHING, work: await workAt(mirror, { tips, start }, start.commit) }),
        // A checkout that cannot be moved goes with its card.
        retire: (bin) =>
          rename(checkout.path, bin)
            .then(() => checkout.wipe())
            .catch(() => {}),
      };
    }

    const collecting = {
      leftovers,
      inSubmodules,
      home: place.home,
      submodules: fetched?.submodules,
      relayed: job.relayed === true,
    };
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

function canRead(mirror: Mirror, tips: Tips, { commit }: Work): Promise<boolean> {
  const whole = [
    "rev-list",
    "--quiet",
    "--objects",
    commit,
    "--not",
    ...publishedIn({ tips, start: startAt(tips.base) }),
  ];
  return mirror.mended(() => mirror.git.run(whole)).then(() => true, lostUnlessPassing);
}

/** The work exactly as it was handed in. What was pushed since meets it at its own push, as after any check. */
async function planCheck(mirror: Mirror, tips: Tips, kept: Work | null): Promise<Planned> {
  if (!kept || !(await canRead(mirror, tips, kept)))
    throw new RunFailure({ kind: "interrupted", error: "The work that was to be checked is gone.", isWorkLost: true });
  const start = { ...startAt(kept.commit), formerBases: kept.base ? [kept.base] : [] };
  return { tips: { ...tips, head: kept.onto }, start };
}

/** Work counts as lost only if trying again could not bring it back. */
function lostUnlessPassing(error: unknown): false {
  if (isWorthRetrying(error)) throw error;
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
