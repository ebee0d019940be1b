import type { Brief, CheckoutFacts, ContextFile } from "../../core/model/brief.js";
import type { ProofOrder } from "../../core/model/evidence.js";
import type { InspectionOrder, InspectionReport } from "../../core/model/inspection.js";
import type { Phase, PushOutcome, Replay, RunOutcome, Stacking, Work } from "../../core/model/runs.js";
import type { Profile, Service } from "../../core/model/settings.js";
import type { FetchedContext, WantedContext } from "../../core/prompts/context-files.js";
import type { ImageLink } from "../../core/prompts/images.js";

export interface Refused {
  refused: string;
}

/** Has GitHub make signed commits. It throws when trying again later may help. */
export interface Signer {
  create(commit: {
    message: string;
    tree: string;
    parents: string[];
  }): Promise<{ id: string; author: Branch["identity"] } | Refused>;
  /** Moves a ref that exists. */
  point(ref: string, commit: string): Promise<Refused | null>;
}

export interface Image {
  /** The extension of the image's file name. */
  type: string;
  base64: string;
}

export type Attachment = { url: string; image: Image } | { url: string; error: string };

/** The repository that a card's branch is fetched from and pushed to. */
export interface Origin {
  /** Names the origin's mirror. The key survives a rename, and is safe as a file name. */
  key: string;
  /** An HTTP(S) URL with no credential in it, or an absolute path on this machine. */
  url: string;
  /** An installation token, for GitHub. It never reaches a file, an argument or an agent. */
  token?: () => Promise<string>;
  /** Says that GitHub no longer takes that token, so that the next one is new. */
  dropToken?: () => void;
  /** How to read OWNER/NAME on the same GitHub, for a submodule. Without it, `token` is tried. */
  reach?: (name: string) => Promise<Pick<Origin, "token" | "dropToken"> | Refused>;
  /** Set where commits must be signed. */
  signer?: Signer;
  mayPushWorkflows?: () => Promise<boolean>;
  lastForcePusher?: (branch: string) => Promise<string | undefined>;
  /** Fetches the images that the links lead to, and never throws. */
  fetchImages?: (links: ImageLink[], signal: AbortSignal) => Promise<Attachment[]>;
  /** Fetches the context that is wanted, and never throws. */
  fetchContext?: (wanted: WantedContext, signal: AbortSignal) => Promise<FetchedContext>;
}

export interface Branch {
  origin: Origin;
  /** Whose branch it is. A submodule has no card. */
  cardId?: number;
  name: string;
  /** Null means the branch that the origin's HEAD names. */
  base: string | null;
  /** Who the commits are from. */
  identity: { name: string; email: string };
  signOff?: boolean;
  /** Where agents write to the base too, the branch whose .gitmodules counts in place of the base's. */
  trustedBase?: string;
  /** A commit of someone else's pull request, which is checked out in place of the branch. */
  commit?: string;
  /** The default branch, where that is not the base. */
  lessonsFrom?: string;
}

export interface Job {
  runId: number;
  profile: Profile;
  /** The brief's skills name folders on this machine; the runner rewrites them to where the agent finds its copies. */
  brief: Brief;
  prompt(brief: Brief, checkout: CheckoutFacts | null): string;
  /** Null for a scratch card. */
  branch: Branch | null;
  /** Earlier work that is not pushed, to start from. */
  kept: (Work & { squash?: boolean }) | null;
  /** The run that `kept` is from. If a later one has left work here that the board has not had, that takes its place. */
  savedRunId?: number;
  /** What the run with this id and those before it left is to be thrown away first. */
  discardedRunId?: number;
  /** Whether to merge the base in first, leaving any conflict for the agent. */
  mergeBase: boolean;
  /** The repository's setup command, else the profile's. */
  setup: string[] | null;
  verify?: string[] | null;
  /** What to prove if the agent claims nothing. */
  proof?: ProofOrder | null;
  services?: Service[] | null;
  /** The job's base is the default branch or the `base` setting, and so holds only what people have merged. */
  trustsBase?: boolean;
  /** The dollars that the job's agent may spend. */
  budgetUsd?: number;
  /** No agent runs: `kept` is finished work, and only its check is due. */
  checkOnly?: boolean;
  /** Takes the run's phase, which is null for the agent's own turn. While the run waits, it is called again and again. */
  onPhase?: (phase: Phase | null) => void;
  /** The run may not reach the registries, which take uploads too, but in a setup that runs on the base. */
  sealed?: boolean;
  /** Fetches the card's images, and never throws. */
  images?: (signal: AbortSignal) => Promise<Attachment[]>;
  /** What is too long for the prompt. It never throws, and is awaited before `prompt` is called. */
  context?: (signal: AbortSignal) => Promise<ContextFile[]>;
  /** The brief's findings as they stand once `context` has been awaited. */
  findings?: () => Brief["findings"];
  /** Branches of the origin that are merged in before the first run, where they exist. */
  startsWith?: string[];
  /** What to go on from, if nothing is kept and the branch is gone. */
  stranded?: Work;
  /** Set if the card is stacked, or has been. */
  stacking?: Stacking;
  /** The files that configure agents are taken from the base. */
  distrusted?: boolean;
  /** The commit that this role last saw of the branch, or null. Left out where the prompt lists no new commits. */
  lastSeen?: string | null;
  /** The run's commits go to a server, which puts their files in LFS. */
  relayed?: boolean;
}

/** Runs agents. It never touches the board, and reports every ending as an outcome instead of throwing. */
export interface Runner {
  /** Resolves once no process of the run is left. After `signal` aborts, the outcome is `interrupted`. */
  run(job: Job, signal: AbortSignal): Promise<RunOutcome>;
  /**
   * Takes over a run that an earlier server left, ending its processes. If the agent had already finished, that is
   * the outcome; otherwise it is `interrupted`.
   */
  recover(job: Job, signal: AbortSignal): Promise<RunOutcome>;
  /** The runs that have not been released. */
  unreleased(): Promise<number[]>;
  /** The board has the run's outcome. Ends whatever is left of its processes, and forgets all but its log. */
  release(runId: number): Promise<void>;
  /** Removes what is kept on disk for a finished card. With `isDone`, a scratch card's folder stays, as its result. */
  discard(cardId: number, isDone: boolean): Promise<void>;
}

export interface FileEdit {
  path: string;
  message: string;
  /** Gives the new text, or null for no change. */
  change(text: string | null): string | null;
  /** Joins the branch's text and the base's, which has changed since `fork`. `joined` is git's merge, if it has one. */
  merge(texts: Record<"fork" | "branch" | "base" | "joined", string | null>): string;
}

/** One of a series, such as a schedule's times. */
export interface SerialRef {
  series: string;
  serial: number;
  owner: string;
}

/** The `head` of a stacked branch that was merged into the one below it, and the last commit of that. */
export type MergedInto = Record<"head" | "tip", string>;

/** Pushes finished work. Safe to repeat; throws when trying again later may help. */
export interface Pusher {
  push(branch: Branch, work: Work, stacking?: Stacking): Promise<PushOutcome>;
  /** Makes the work readable at the origin under `ref`, which is no branch and is replaced if it exists. */
  show(branch: Branch, work: Work, ref: string): Promise<PushOutcome>;
  unshow(branch: Branch, ref: string): Promise<void>;
  /** Makes the branch's own commits again on its base, and pushes nothing. */
  replay(branch: Branch, stacking: Stacking): Promise<Replay>;
  /** Pushes the copy that a replay has made, if the branch is still at `head`. */
  replace(branch: Branch, head: string | null, copy: string): Promise<PushOutcome>;
  /** Whether the branch below has lost all of the merged change again, as by a force-push. */
  isLost(branch: Branch, commits: MergedInto, stacking: Stacking): Promise<boolean>;
  /** It fetches what it lacks, and writes nothing at the origin. */
  inspect(branch: Branch, order: InspectionOrder): Promise<InspectionReport>;
  /** Makes a ref under refs/kanbounce/, unless another owner has. Returns whether it is this one's. */
  takeRef(branch: Branch, ref: SerialRef): Promise<boolean>;
  editFile(branch: Branch, edit: FileEdit): Promise<PushOutcome | null>;
}
