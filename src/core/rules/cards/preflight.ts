import { type Card, type Draft, isDistrusted } from "../../model/card.js";
import type { Problem } from "../../model/holds.js";
import { livesOnGitHub } from "../../model/lanes.js";
import type { Repo } from "../../model/repos.js";
import { profileFor, ROLE_NAMES } from "../../model/roles.js";
import type { Role } from "../../model/runs.js";
import type { Profile } from "../../model/settings.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { rulesOf } from "../pulls/rules.js";
import { defaultPath } from "../repos/paths.js";
import { hasOpenPull, record, repoOf } from "./lookups.js";
import { park } from "./move.js";

export const SKILL_FOLDERS = [".claude/skills", ".agents/skills"];
const SKILL_NAME = /^(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*$/;

/** The local repository that a worktree card works on, unless it works on GitHub. Never the server's own folder. */
export function localAnchor(context: Context, card: Card): string | null {
  if (card.workspace !== "worktree") return null;
  return card.workspacePath ?? (card.repoId === null ? defaultPath(context) : null);
}

export const notInstalledOn = (repo: string): Problem => ({
  detail: `The App is not installed on ${repo}.`,
  remedy: "Install it there, or unsuspend it.",
});

/** A card that still waits may get its repository from a parent, or from whoever paused it. */
const waits = (card: Card): boolean => card.paused || card.lane === "todo";

const pathProblem = (card: Card, path: string, fault: string, remedy: string): Problem => ({
  detail: `The ${card.workspacePath === null ? "default_workdir" : "path"} "${path}" ${fault}.`,
  remedy,
  field: "workspace_path",
});

function anchorProblem(context: Context, card: Card): Problem | null {
  if (card.workspace === "scratch") return null;
  const path = localAnchor(context, card);
  if (path === null) {
    const remedy = "Name one on GitHub, or the absolute path of one on the server, or set default_workdir.";
    return card.repoId !== null ? null : { detail: "The card needs a repository to work in.", remedy, field: "repo" };
  }
  if (!context.host.isAbsolute(path))
    return pathProblem(card, path, "is not an absolute path", "Give the whole path, as the server sees it.");
  if (waits(card) || context.host.isRepository(path)) return null;
  return pathProblem(
    card,
    path,
    "is not a git repository",
    "Give a repository's folder, or create or clone one there.",
  );
}

export function firstCommitProblem(context: Context, card: Card): Problem | null {
  const path = localAnchor(context, card);
  if (path === null || waits(card) || context.host.hasCommit(path)) return null;
  return pathProblem(card, path, "is a repository with no commit", "Make a first commit there.");
}

/** An adopted branch is a person's, which the rules on the App's branches say nothing about. */
function ruleProblem(context: Context, card: Card): Problem | null {
  return livesOnGitHub(card) && !hasOpenPull(context, card) ? rulesOf(context, card).obstacle : null;
}

export function mayUse({ repos }: Profile, repo: Repo): boolean {
  const name = repo.fullName.toLowerCase();
  return repos === null || repos.some((allowed) => [name, name.replace(/\/.*/, "/*")].includes(allowed.toLowerCase()));
}

export function profileProblem(context: Context, card: Card, role: Role, name: string): Problem | null {
  const { config, host } = context;
  const profile = config.profiles.get(name);
  if (!profile) {
    const known = [...config.profiles.keys()].join(", ") || "none";
    return {
      detail: `The ${role} "${name}" is not a profile.`,
      remedy: `Choose one from kanbounce.yml: ${known}.`,
      field: role,
    };
  }
  const repo = repoOf(context, card);
  if (repo && !mayUse(profile, repo)) {
    const remedy = "Choose another profile, or add the repository to that profile's repos.";
    return { detail: `The ${role} "${name}" may not be used in ${repo.fullName}.`, remedy, field: role };
  }
  if (profile.runner === "actions" && !livesOnGitHub(card)) {
    const remedy = "Give the card a repo and no workspace_path, or choose a profile that runs locally.";
    return { detail: `The ${role} "${name}" runs on Actions, and the card's work is not on GitHub.`, remedy };
  }
  const problem = host.profileProblem(profile);
  return problem && { ...problem, detail: `The ${role} "${name}" cannot run: ${problem.detail}` };
}

/** Each forced skill's folder among the author's, else as a relative path in the repository, or null where it has none. */
export function findSkills(context: Context, card: Card): { name: string; path: string | null }[] {
  const { config, host } = context;
  const folders = config.profiles.get(card.author)?.skills_dirs ?? [];
  const anchor = localAnchor(context, card);
  const inRepo = (name: string): string | undefined =>
    anchor === null
      ? repoOf(context, card)?.skills.find((path) => livesOnGitHub(card) && path.toLowerCase().endsWith(`/${name}`))
      : SKILL_FOLDERS.map((folder) => `${folder}/${name}`).find((path) => host.findSkill([anchor], path));
  return card.skills.map((name) => ({
    name,
    path: SKILL_NAME.test(name) ? (host.findSkill(folders, name) ?? inRepo(name) ?? null) : null,
  }));
}

function skillProblem(context: Context, card: Card): Problem | null {
  const missing = findSkills(context, card).filter(({ path }) => path === null);
  if (missing.length === 0) return null;
  const names = missing.map(({ name }) => `"${name}"`).join(", ");
  return {
    detail: `The profile "${card.author}" has no skill ${names}.`,
    remedy:
      "Check the spelling, or add NAME/SKILL.md to one of that profile's skills_dirs, or to the repository's .claude/skills or .agents/skills.",
    field: "skills",
  };
}

/** With a stranger's code or words at hand, nothing may be there to take or to reach. */
function soleAgentProblem(context: Context, card: Card, role: "reviewer" | "answerer"): Problem | null {
  const name = profileFor(card, role);
  if (name === null)
    return { detail: "There is no reviewer agent.", remedy: "Name a profile as `reviewer` in the settings." };
  const profile = context.config.profiles.get(name);
  const exposure =
    isDistrusted(card) &&
    profile &&
    ((profile.sandbox === "none" && "is not confined") ||
      (profile.network === "open" && "has an open network") ||
      (context.host.holdsCredential(profile) && "would hold a login file or another credential"));
  const origin =
    role === "reviewer" ? "The pull request is from a fork" : "Someone without write access wrote what is asked about";
  const remedy = "Use a profile that runs in a sandbox, reaches only listed hosts, and signs in with an API key.";
  return exposure
    ? { detail: `${origin}, and the ${role} "${name}" ${exposure}.`, remedy }
    : profileProblem(context, card, role, name);
}

/** The first thing that would keep the card from running. */
export function preflight(context: Context, card: Card): Problem | null {
  const repo = repoOf(context, card);
  if (repo && !repo.installed) return notInstalledOn(repo.fullName);
  if (card.kind === "review") return soleAgentProblem(context, card, "reviewer");
  if (card.kind === "question") return anchorProblem(context, card) ?? soleAgentProblem(context, card, "answerer");
  let problem = anchorProblem(context, card) ?? ruleProblem(context, card);
  for (const role of [...ROLE_NAMES, "planner"] as const) {
    const profile = profileFor(card, role);
    if (profile !== null) problem ??= profileProblem(context, card, role, profile);
  }
  return problem ?? skillProblem(context, card);
}

export function blockOnPrerequisite(context: WriteContext, card: Draft, problem: Problem): void {
  record(context, card, "prerequisite_blocked", { detail: problem.detail });
  const { detail, remedy } = problem;
  park(context, card, "block", { reason: "prerequisite", problem: { detail, remedy } });
}

/** Where there is no caller who can be told no. Returns whether the card may go on. */
export function blockUnlessRunnable(context: WriteContext, card: Draft): boolean {
  const problem = preflight(context, card);
  if (problem) blockOnPrerequisite(context, card, problem);
  return problem === null;
}
