/** Fetches what a run's context folder needs from GitHub. It never throws, and gives up quickly. */

import type { ContextFile } from "../../core/model/brief.js";
import type { Repo } from "../../core/model/repos.js";
import type { FetchedContext, WantedContext } from "../../core/prompts/context-files.js";
import { fenced } from "../../core/text/markdown.js";
import { paragraphs } from "../../core/text/plain.js";
import { plainTitle, postedText, visibleText } from "../../core/text/visible.js";
import { MB } from "../../core/tools/limits.js";
import { despiteLag, unlessGone } from "../client/errors.js";
import type { IssueJson, Schemas } from "../payloads.js";
import { isWriter, isWriterOrApp } from "../reading/access.js";
import { readLog } from "../reading/check-reports.js";
import { listThreads, readFindingThreads } from "../reading/threads.js";
import { conversationIn, type GitHubContext, type RepoScope, scopeOf } from "../scope.js";
import { lastEditor } from "../timeline/editors.js";
import { listEvents } from "../timeline/events.js";
import { listPosts } from "../timeline/posts.js";

const PATIENCE_MS = 20_000;
const LOG_CHARACTERS = 4 * MB;
const LEFT_OUT = "Its own words are left out, since someone without write access may have written them.";

/** Only writers, its author and Apps can edit an issue, so a writer's is safe unless an App did. */
async function isWritersOwn(scope: RepoScope, issue: IssueJson): Promise<boolean> {
  if (!(await isWriterOrApp(scope, issue.user))) return false;
  const editor = await lastEditor(scope, {
    nodeId: issue.node_id,
    mayBeEdited: issue.updated_at !== issue.created_at,
    body: issue.body ?? "",
  });
  const renaming = (await listEvents(scope, issue.number)).findLast(({ event }) => event === "renamed");
  return editor === "trusted" && (!renaming || (await isWriterOrApp(scope, renaming.actor)));
}

async function linked(scope: RepoScope, number: number): Promise<string> {
  const issue = await unlessGone(scope.api.get<IssueJson>(`${scope.root}/issues/${number}`));
  if (!issue) return "";
  const own = fenced(paragraphs(plainTitle(issue.title), visibleText(issue.body ?? "")), "text");
  const parts = [`# #${number}, ${issue.state}`, (await isWritersOwn(scope, issue)) ? own : LEFT_OUT];
  for (const post of await listPosts(scope, conversationIn(scope, number, Boolean(issue.pull_request)))) {
    if (
      post.body !== "" &&
      !post.ending &&
      (await isWriter(scope, post.user)) &&
      (await lastEditor(scope, post)) === "trusted"
    )
      parts.push(
        `## ${post.actor}${post.place ? `, on ${post.place.path}` : ""}`,
        fenced(postedText({ author: post.actor, body: post.body }), "text"),
      );
  }
  return paragraphs(...parts);
}

async function diffOf({ api, root }: RepoScope, pull: number): Promise<string> {
  const files = await api.list<Schemas["diff-entry"]>(`${root}/pulls/${pull}/files`);
  return files
    .map(({ filename, patch }) => `--- a/${filename}\n+++ b/${filename}\n${patch ?? "(GitHub shows no patch.)"}\n`)
    .join("");
}

export async function fetchContext(
  github: GitHubContext,
  repo: Repo,
  wanted: WantedContext,
  stop: AbortSignal,
): Promise<FetchedContext> {
  const { clock } = github.context;
  let cancel = (): void => {};
  const late = new Promise<null>((giveUp) => {
    cancel = clock.at(clock.now() + PATIENCE_MS, () => giveUp(null));
    stop.addEventListener("abort", () => giveUp(null));
  });
  // Just before now, so that one answer on a person's access serves all that is read here.
  const receivedAt = clock.now() - 1;
  const inTime = <T>(read: (scope: RepoScope) => Promise<T>): Promise<T | null> =>
    Promise.race([
      late,
      despiteLag(clock, async () => read(await scopeOf(github, repo, receivedAt))).catch(() => null),
    ]);
  async function file(name: string, about: string, read: (scope: RepoScope) => Promise<string>): Promise<ContextFile> {
    const text = await inTime(read);
    return text === null
      ? { name, about: `${about}, which could not be had`, text: "GitHub did not give it." }
      : { name, about, text };
  }
  const { links, logs, diffs, threadsOf: pull, findingsOf } = wanted;
  const listing = pull === null ? null : inTime((scope) => listThreads(scope, pull));
  const listOnce: typeof listThreads = async (scope, number) =>
    number === pull ? ((await listing) ?? []) : listThreads(scope, number);
  const [, threads, ...files] = await Promise.all([
    findingsOf && inTime((scope) => readFindingThreads(scope, findingsOf, listOnce)),
    listing,
    ...links.map((number) =>
      file(`linked-${number}.md`, `#${number}, in writers' words`, (scope) => linked(scope, number)),
    ),
    ...logs.map(({ item, job }) =>
      file(`item-${item}.log`, `the CI log of item ${item}`, (scope) => readLog(scope, job, LOG_CHARACTERS)),
    ),
    ...diffs.map((each) =>
      file(`parent-K${each.card}.diff`, `the change of its parent K${each.card}`, (scope) => diffOf(scope, each.pull)),
    ),
  ]);
  cancel();
  const resolved = (threads ?? []).filter(({ isResolved }) => isResolved).map(({ firstCommentId }) => firstCommentId);
  return { files: files.filter(({ text }) => text !== ""), resolved };
}
