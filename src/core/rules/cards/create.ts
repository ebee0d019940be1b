import { askedOf, type Card, type Draft, type Kind, type NewCard, type Reviewed } from "../../model/card.js";
import type { Asked } from "../../model/questions.js";
import type { Repo } from "../../model/repos.js";
import { answererAmong } from "../../model/roles.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip, oneLine, requireText, requireWellFormed, tidy } from "../../text/plain.js";
import { BoardError, invalid, noSuchRepo, refusal } from "../../tools/errors.js";
import { LIMITS } from "../../tools/limits.js";
import type { FieldsOf } from "../commands/command.js";
import { isBranchName } from "../pulls/rules.js";
import { whenSaid } from "../timeline/moments.js";
import { beginTenure } from "../timeline/tenures.js";
import { readReviewer } from "./assignment.js";
import { loadCard, record, settingsOf } from "./lookups.js";
import { enqueue } from "./messages.js";
import { boardIdentity } from "./ownership.js";
import { checkParentCount, linkParent } from "./parents.js";
import { firstCommitProblem, preflight } from "./preflight.js";
import { checkSkillCount } from "./skills.js";

export interface NewTask {
  title: string;
  body?: string;
  /** OWNER/NAME of a repository that the App is installed on. */
  repo?: string;
  author?: string;
  /** A profile, `@login`, or null for no review. */
  reviewer?: string | null;
  /** Forced on the author, beside those in the settings. */
  skills?: string[];
  workspace?: Card["workspace"];
  workspacePath?: string;
  /** The branch to start from and merge into. */
  base?: string;
  parents?: number[];
  priority?: number;
  paused?: boolean;
  /** A second call with the same key returns the first call's card. */
  idempotencyKey?: string;
  /** Has the planner split it into steps first. */
  plan?: boolean;
  /** It is a question, which an agent answers. `asked` says where on GitHub. */
  ask?: boolean;
  asked?: Asked;
  planId?: number;
  /** It is a step that waits for its sub-issue. */
  needsIssue?: boolean;
  reviewed?: Reviewed;
  /** Its work waits to be allowed, though its text is no stranger's. */
  unasked?: boolean;
  issue?: number;
  requestedBy?: string;
  schedule?: string;
  /** When its issue had these words, by GitHub's clock. */
  wordedAt?: number;
  /** Someone without write access wrote its text. */
  byStranger?: boolean;
}

const SLUG_LENGTH = 40;

const UNTOUCHED = {
  formerPath: null,
  branch: null,
  pullNumber: null,
  head: null,
  headAt: 0,
  unpushed: null,
  savedRunId: 0,
  discardedRunId: 0,
  verified: null,
  locked: false,
  screener: null,
  stackedOn: null,
  unstackFrom: null,
  reviewAskedSeq: 0,
  ownColumn: null,
  takesPullSlot: false,
  stop: null,
  returnTo: null,
  reviewRounds: 0,
  failures: 0,
  liveRunId: null,
  lastSeq: 0,
  handoffSeq: 0,
  successSeq: 0,
  unblockedSeq: 0,
  successAt: null,
  onDisk: false,
} as const;

/** Card numbers repeat between boards, and after a restore, so the name ends in what does not. */
function branchFor(context: Context, card: Card): string {
  const words =
    card.title
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const slug = [`k${card.id}`, ...words].join("-").slice(0, SLUG_LENGTH).replace(/-$/, "");
  return `kanbounce/${slug}-${boardIdentity(context).slice(0, 3)}${card.createdAt.toString(36).slice(-4)}`;
}

function readSkills(names: string[]): string[] {
  const skills = [...new Set(names.map((name) => requireText("skill name", name).toLowerCase()))];
  checkSkillCount(skills.length);
  return skills;
}

function findRepo({ store }: Context, name: string): Repo {
  const repo = store.repos.byName(name.trim());
  if (!repo) throw noSuchRepo(name);
  return repo;
}

function kindOf({ plan, ask, asked, reviewed }: NewTask, planner: string): Kind {
  if (ask && plan) throw invalid("A card is a question or a plan, and not both.", "ask");
  if (ask) return { kind: "question", asked: asked ?? null };
  if (plan) return { kind: "plan", planner, plan: null };
  return reviewed ? { kind: "review", reviewed } : { kind: "change" };
}

export function newCard(context: Context, task: NewTask, parents: number[]): NewCard {
  checkParentCount(parents.length);
  const title = oneLine(requireText("title", task.title, LIMITS.titleCharacters));
  const repo = task.repo === undefined ? undefined : findRepo(context, task.repo);
  const settings = settingsOf(context, repo);
  const author = task.ask
    ? (answererAmong(task) ?? answererAmong(settings))
    : (task.author ?? settings.author ?? (task.reviewed ? settings.reviewer : null));
  if (author === null) throw refusal("The card has no author. Name a profile, or set defaults.author.", "author");
  const reviewer = task.ask ? null : task.reviewer === undefined ? settings.reviewer : task.reviewer;
  const { workspace = "worktree", priority = 0 } = task;
  const workspacePath = task.workspacePath === undefined ? null : context.host.realPath(task.workspacePath);
  if (workspace === "scratch" && workspacePath !== null)
    throw invalid("A scratch card works in an empty folder, and takes no path.", "workspace_path");
  if (task.ask && task.skills?.length) throw invalid("Skills are for an author, and a question has none.", "skills");
  if (!Number.isSafeInteger(priority)) throw invalid("The priority must be a whole number.");
  const base = task.base?.trim() ?? settings.base;
  if (base !== null && !isBranchName(base))
    throw invalid(`The base ${JSON.stringify(clip(base, 100))} is not a branch's name.`);
  const now = context.clock.now();
  return {
    ...UNTOUCHED,
    ...kindOf(task, settings.planner ?? author),
    planId: task.planId ?? null,
    ownership: task.needsIssue ? "opening" : "held",
    title,
    body: requireWellFormed("body", tidy(task.body ?? "")),
    lane: parents.map((id) => loadCard(context, id)).every(({ lane }) => lane === "done") ? "ready" : "todo",
    paused: task.paused ?? false,
    priority,
    author: requireText("author", author),
    reviewer: reviewer === null ? null : readReviewer(reviewer),
    skills: task.ask ? [] : readSkills([...settings.skills, ...(task.skills ?? [])]),
    workspace,
    workspacePath,
    repoId: repo?.id ?? null,
    issue: task.issue ?? null,
    requestedBy: task.requestedBy ?? null,
    schedule: task.schedule ?? null,
    idempotencyKey: task.idempotencyKey ?? null,
    base,
    personAt: now,
    byStranger: task.byStranger === true,
    needsAllowing: (task.byStranger === true || task.unasked === true) && settings.hold_stranger_code,
    blockKinds: [],
    createdAt: now,
    updatedAt: now,
  };
}

function checkRunnable(context: Context, card: Card): void {
  const problem = preflight(context, card) ?? firstCommitProblem(context, card);
  if (problem) throw refusal(`${problem.detail} ${problem.remedy}`, problem.field);
}

/** Why no card could be made of the task just now, if none could. */
export function taskProblem(context: Context, task: NewTask): string | null {
  try {
    checkRunnable(context, { ...newCard(context, task, task.parents ?? []), id: 0 });
    return null;
  } catch (error) {
    if (error instanceof BoardError) return error.message;
    throw error;
  }
}

export function setUpCard(context: WriteContext, card: Draft, { parents, wordedAt }: FieldsOf["created"]): void {
  // Who answers a question on GitHub is known only once its subject is read.
  if (!askedOf(card)) checkRunnable(context, card);
  if (card.workspace === "worktree") card.branch = branchFor(context, card);
  record(context, card, "created", { lane: card.lane, by: card.requestedBy, issue: card.issue });
  if (card.issue !== null) {
    const task = { title: card.title, body: card.body, at: wordedAt ?? whenSaid(context).at };
    beginTenure(context, card, { number: card.issue, isPull: false, task });
  }
  for (const parent of parents) linkParent(context, card, parent);
  // One stream for the plan, so that its sub-issues are in its order.
  if (card.ownership === "opening")
    enqueue(context, `K${card.planId}`, { kind: "step_issue", cardId: card.id, repoId: card.repoId });
}
