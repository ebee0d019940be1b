/** Finds out from GitHub who and what is behind a workflow's command, and hands it to the board. */

import {
  findTarget,
  isPullCommand,
  type ReadCommand,
  runWorkflowCommand,
  type Target,
  type WorkflowAnswer,
  type WorkflowCommand,
} from "../../core/intake/workflows/commands.js";
import type { Trigger } from "../../core/intake/workflows/trust.js";
import type { WorkflowJob } from "../../core/model/github.js";
import { isBot } from "../../core/text/bots.js";
import { clip, oneLine } from "../../core/text/plain.js";
import { messageOf, Outage, refusal } from "../../core/tools/errors.js";
import { isTransient, TokenLag, unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import type { PullJson, User } from "../payloads.js";
import { requestRead } from "../read-requests.js";
import { standingOf } from "../reading/access.js";
import { readPull } from "../reading/pulls.js";
import { findRepo, readForNewCard } from "../reading/repos.js";
import { readSettings } from "../reading/settings.js";
import { type GitHubContext, type RepoScope, scopeOf } from "../scope.js";
import { catchUpAndReadOpening } from "../timeline/follow.js";
import { parseRequest, type Request } from "./command.js";

const LONGEST_NAME = 100;

interface Origin {
  trigger: Trigger;
  by: string;
  /** The run or the delivery. */
  occasion: number | string;
  attempt: number;
}

export const senderOf = async (scope: RepoScope, user: NonNullable<User>): Promise<Trigger["actor"]> => ({
  login: user.login,
  standing: await standingOf(scope, user),
});

async function readFor(scope: RepoScope, command: WorkflowCommand): Promise<ReadCommand> {
  const { context, repo } = scope;
  if (isPullCommand(command)) {
    return { ...command, opening: await catchUpAndReadOpening(scope, command.pr, null) };
  }
  const target = command.command === "create" ? undefined : command;
  if (command.command === "create") await readForNewCard(scope, command.base, Boolean(command.skills?.length));
  const card = target && findTarget(context, repo, target);
  const pull = card?.pullNumber ?? target?.pr;
  // The board may not know yet of the newest push, or of the pull request itself.
  if (pull !== undefined && command.command !== "status" && (!card || target?.commit)) await readPull(scope, pull);
  return command;
}

export async function steer(
  scope: RepoScope,
  origin: Origin,
  { key, step, ...command }: Request,
): Promise<WorkflowAnswer> {
  const { context, repo } = scope;
  const read = await readFor(scope, command);
  const target: (Target & { commit?: string }) | undefined = command.command === "create" ? undefined : command;
  const { trigger, by, occasion, attempt } = origin;
  const subject = [command.command, target?.card, target?.pr, target?.issue, target?.branch, target?.commit];
  const once =
    key === undefined
      ? { id: digest(occasion, step, subject), attempt, wording: digest(command) }
      : { id: digest(key, subject), attempt: 1, wording: "keyed" };
  const answer = runWorkflowCommand(context, { repo, trigger, by, ...once }, read);
  if (read.command === "adopt") requestRead(scope, { repoId: repo.id, number: read.pr, read: "whole pull" });
  return answer;
}

async function codeOf({ api, root, repo }: RepoScope, ref: string): Promise<Pick<Trigger, "branch" | "fromFork">> {
  const number = /^refs\/pull\/(\d+)\//.exec(ref)?.[1];
  if (number === undefined) {
    const branch = ref.replace(/^refs\/heads\//, "");
    return { branch: branch === repo.defaultBranch ? null : branch, fromFork: false };
  }
  const pull = await unlessGone(api.get<PullJson>(`${root}/pulls/${number}`));
  return { branch: pull?.head.ref ?? ref, fromFork: pull?.head.repo?.id !== repo.id };
}

async function scopeOfJob(github: GitHubContext, { repository, repository_id }: WorkflowJob): Promise<RepoScope> {
  const known = github.context.store.repos.get(repository_id);
  const repo = known?.installed && known.fullName === repository ? known : await findRepo(github, repository);
  if (repo?.id !== repository_id) throw refusal(`The App is not installed on ${repository}.`);
  return readSettings(await scopeOf(github, repo));
}

/** A command from the action, in a job whose token has been verified. */
export async function steerFromJob(github: GitHubContext, job: WorkflowJob, body: unknown): Promise<WorkflowAnswer> {
  const request = parseRequest(body);
  try {
    const scope = await scopeOfJob(github, job);
    const actor = await senderOf(scope, { login: job.actor, type: isBot(job.actor) ? "Bot" : "User" });
    const trigger = { event: job.event_name, actor, ...(await codeOf(scope, job.ref)) };
    const by = `workflow ${clip(oneLine(job.workflow), LONGEST_NAME)}`;
    return await steer(scope, { trigger, by, occasion: job.run_id, attempt: job.run_attempt }, request);
  } catch (error) {
    throw isTransient(error) && !(error instanceof TokenLag)
      ? new Outage(`GitHub cannot be asked just now: ${messageOf(error)}`)
      : error;
  }
}
