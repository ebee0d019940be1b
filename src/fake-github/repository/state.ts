import type { FileDiff } from "../git/backend.js";
import {
  type CheckRun,
  type Comment,
  type CommitStatus,
  type InlineComment,
  type Installation,
  type Issue,
  isPull,
  type Json,
  type Pull,
  type Reaction,
  type Review,
  type Role,
  type Rule,
  type Ruleset,
  type WorkflowRun,
} from "../model.js";
import { found, Refusal } from "../refusal.js";
import type { Site } from "../site.js";

export function branchRef(branch: string, fork?: string | null): string {
  return fork ? `refs/forks/${fork}/${branch}` : `refs/heads/${branch}`;
}

export function byId<T extends { id: number }>(items: T[], id: number): T {
  return found(items.findLast((item) => item.id === id));
}

/** All that a repository holds, open to assertions. Every list is oldest first. */
export class RepositoryState {
  readonly id: number;
  installation: Installation | null = null;
  readonly roles = new Map<string, Role>();
  readonly protectedBranches = new Set<string>();
  /** By branch, the checks that classic protection requires. */
  readonly protectedByChecks = new Map<string, string[]>();
  readonly rulesets: Ruleset[] = [];
  /** Some plans have none in private repositories. */
  hasDrafts = true;
  /** Enterprise Server does not, until web commit signing is turned on. */
  signsCommits = true;
  /** By their SHA-256. */
  readonly lfsObjects = new Map<string, Buffer>();
  /** By the id that ends their address. */
  readonly attachments = new Map<string, Buffer>();
  readonly formerNames: string[] = [];
  /** By its former name, what a branch is called now. */
  readonly renamedBranches = new Map<string, string>();
  archived = false;
  /** When any branch or tag last moved. */
  pushedAt: string | null = null;
  /** By how many ms a label's event is dated after the issue's `updated_at`. */
  labelEventLag = 0;
  /** How many of the next pushes are refused because the search for workflow files timed out. */
  workflowTimeOuts = 0;
  /** How many reads of a pull request say `mergeable: null` after its head or base moves. */
  mergeableLag = 1;

  /** Issues and pull requests, which share their numbers. */
  readonly numbered: Issue[] = [];
  /** By its number, which is never used again, each issue that has left: where it went, or null if it was deleted. */
  readonly departed = new Map<number, { repo: RepositoryState; number: number } | null>();
  /** By their parent's number. They may be in another repository of the same owner. */
  readonly subIssues = new Map<number, Issue[]>();
  readonly comments: Comment[] = [];
  readonly reviews: Review[] = [];
  readonly inlineComments: InlineComment[] = [];
  readonly reactions: Reaction[] = [];
  readonly checkRuns: CheckRun[] = [];
  readonly workflowRuns: WorkflowRun[] = [];
  readonly statuses: CommitStatus[] = [];
  isPublic = false;
  /** Who last edited each comment or review, by its id. */
  readonly editors = new Map<number, string>();
  /** The id of each resolved thread's first comment. */
  readonly resolvedThreads = new Set<number>();
  /** By the same id, where that was not the App. */
  readonly resolvers = new Map<number, string>();
  readonly dispatches: { eventType: string; payload: Json }[] = [];
  /** The refs as last announced. */
  protected refs = new Map<string, string>();

  constructor(
    readonly site: Site,
    public owner: string,
    public name: string,
    public defaultBranch: string,
  ) {
    this.id = site.nextId();
  }

  get fullName(): string {
    return `${this.owner}/${this.name}`;
  }

  get url(): string {
    return `${this.site.url}/${this.fullName}`;
  }

  get apiUrl(): string {
    return `${this.site.apiUrl}/repos/${this.fullName}`;
  }

  get issues(): Issue[] {
    return this.numbered.filter((issue) => !isPull(issue));
  }

  get pulls(): Pull[] {
    return this.numbered.filter(isPull);
  }

  issue(number: number): Issue {
    if (this.departed.get(number) === null) throw new Refusal(410, "This issue was deleted");
    return found(this.numbered.find((issue) => issue.number === number));
  }

  pull(number: number): Pull {
    const issue = this.issue(number);
    return found(isPull(issue) ? issue : null);
  }

  urlOf(number: number): string {
    return `${this.url}/${isPull(this.issue(number)) ? "pull" : "issues"}/${number}`;
  }

  roleOf(login: string): Role | undefined {
    return [...this.roles].find(([name]) => name.toLowerCase() === login.toLowerCase())?.[1];
  }

  /** Like GitHub to an App without the administration permission, it sends no webhook. */
  addRuleset(ruleset: Pick<Ruleset, "rules"> & Partial<Omit<Ruleset, "id">>): Ruleset {
    const usual = { name: "Rules", branches: [this.defaultBranch], bypass: "never" as const };
    const added = { id: this.site.nextId(), ...usual, ...ruleset };
    this.rulesets.push(added);
    return added;
  }

  /** The branch need not exist, and a bypass hides no rule. */
  rulesOn(branch: string): (Rule & { ruleset_id: number })[] {
    const fits = (name: string): boolean =>
      name.endsWith("*") ? branch.startsWith(name.slice(0, -1)) : name === branch;
    return this.rulesets
      .filter(({ branches }) => branches.some(fits))
      .flatMap(({ id, rules }) => rules.map((rule) => ({ ...rule, ruleset_id: id })));
  }

  refsUnder(prefix: string): [ref: string, sha: string][] {
    return [...this.refs].filter(([ref]) => ref.startsWith(prefix));
  }

  branchHead(branch: string, fork?: string | null): string | undefined {
    return this.refs.get(branchRef(branch, fork));
  }

  /** The commit that a SHA, a branch or a full ref names. */
  resolve(ref: string): string {
    if (/^[0-9a-f]{40}$/.test(ref)) return ref;
    return found(this.branchHead(ref) ?? this.refs.get(ref) ?? this.refs.get(`refs/${ref}`));
  }

  readFile(path: string, ref = this.defaultBranch): string | null {
    return this.site.git.readFile(this.id, this.resolve(ref), path)?.toString() ?? null;
  }

  changedFiles(pull: Pull, sha = pull.headSha): FileDiff[] {
    const { git } = this.site;
    return git.diff(this.id, found(git.mergeBase(this.id, pull.baseSha, sha)), sha);
  }
}
