import type { Conversation } from "../core/model/facts.js";
import type { Repo } from "../core/model/repos.js";
import { ownerOf } from "../core/rules/repos/owners.js";
import type { KeyedMutex } from "../core/tools/mutex.js";
import type { Pusher } from "../runner/ports/runner.js";
import { type AccountsContext, admit, learnApp } from "./accounts.js";
import type { Caller } from "./client/caller.js";
import { isTransient, NotYet, unless } from "./client/errors.js";
import type { Urgency } from "./client/quota.js";
import type { User } from "./payloads.js";

/** What every part of the App shares. */
export interface GitHubContext extends AccountsContext {
  pusher: Pusher;
  appId: number;
  webUrl: string;
  /** Where people reach the board, if they can. */
  publicUrl?: string;
  /** Who may write where, and when GitHub last said so. */
  permissions: Map<string, { writes: boolean; askedAt: number }>;
  /** By the key of a post, which only one reader at a time asks for and stores. */
  readers: KeyedMutex<string>;
  learned: {
    hasAskedBotId?: boolean;
    /** It has just started with many cards, and a new token pays for every page. */
    isThrifty?: boolean;
  };
}

/** One piece of work in one repository. */
export interface RepoScope extends GitHubContext {
  repo: Repo;
  slug: string;
  api: Caller;
  /** The repository's path in the API. */
  root: string;
  /** When the news that led to this work arrived. */
  receivedAt: number;
  /** The keys of `permissions` that this piece of work has asked for itself. */
  askedAbout: Set<string>;
}

/** GitHub links a commit to the App by its bot's id. */
async function learnBotId({ context, learned }: GitHubContext, api: Caller, slug: string): Promise<void> {
  if (learned.hasAskedBotId) return;
  const bot = await unless([403, 404], api.get<{ id: number }>(`/users/${encodeURIComponent(`${slug}[bot]`)}`));
  if (bot) context.store.board.put({ botId: bot.id });
  learned.hasAskedBotId = true;
}

export async function scopeOf(
  github: GitHubContext,
  repo: Repo,
  receivedAt: number = github.context.clock.now(),
): Promise<RepoScope> {
  if (!repo.installed) throw new NotYet(`The App is not installed on ${repo.fullName}.`);
  // The client would refuse each call, and some work changes a card before it makes any.
  await admit(github, ownerOf(repo));
  const slug = await learnApp(github);
  const api = github.client.installation(repo);
  await learnBotId(github, api, slug);
  return {
    ...github,
    repo,
    slug,
    receivedAt,
    askedAbout: new Set(),
    api,
    root: `/repos/${repo.fullName}`,
  };
}

export function commitIdentity(github: GitHubContext): { name: string; email: string } {
  const { appSlug, botId } = github.context.store.board.get() ?? {};
  const name = `${appSlug}[bot]`;
  return { name, email: `${botId ? `${botId}+` : ""}${name}@users.noreply.${new URL(github.webUrl).hostname}` };
}

export const atUrgency = (scope: RepoScope, urgency: Urgency): RepoScope => ({ ...scope, api: scope.api.at(urgency) });

/** A GraphQL query on one issue or pull request, whose `repository` is returned. Null where GitHub cannot answer it. */
export async function askAbout<Answer>(
  { api, repo }: RepoScope,
  query: string,
  number: number,
): Promise<Answer | null> {
  const [owner, name] = repo.fullName.split("/");
  try {
    return (await api.graphql<{ repository: Answer } | null>(query, { owner, name, number }))?.repository ?? null;
  } catch (error) {
    if (isTransient(error)) throw error;
    return null;
  }
}

export const isApp = ({ slug }: RepoScope, user: User): boolean =>
  user?.login.toLowerCase() === `${slug}[bot]`.toLowerCase();

export const COMMENT_PATHS = { comment: "issues/comments", inline: "pulls/comments" } as const;

export const conversationIn = ({ repo }: RepoScope, number: number, isPull: boolean): Conversation => ({
  repoId: repo.id,
  number,
  isPull,
});

/** A branch name as part of a URL's path. */
export const branchPath = (branch: string): string => branch.split("/").map(encodeURIComponent).join("/");

/** So that its card is among its writer's own. */
export function noteOpener({ context, repo }: RepoScope, { number, user }: { number: number; user: User }): void {
  if (user) context.store.openers.put({ repoId: repo.id, number, login: user.login });
}
