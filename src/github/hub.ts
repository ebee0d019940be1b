import type { Context } from "../core/context.js";
import type { Log } from "../core/log.js";
import type { Repo } from "../core/model.js";
import type { Turns } from "../core/turns.js";
import type { Pusher } from "../runner/runner.js";
import type { Caller } from "./client/caller.js";
import type { Client } from "./client/client.js";
import { isPassing, NotYet } from "./client/errors.js";
import type { Urgency } from "./client/quota.js";
import type { User } from "./payloads.js";

/** What every part of the App shares. */
export interface Hub {
  context: Context;
  client: Client;
  pusher: Pusher;
  log: Log;
  appId: number;
  webUrl: string;
  /** Who may write where, and when GitHub last said so. */
  permissions: Map<string, { writes: boolean; askedAt: number }>;
  /** By the inbox's streams. Of two readers of one conversation, the slower would put older words over newer. */
  readers: Turns<string>;
  /** The App's name in URLs, once GitHub has told it. */
  learned: { slug?: string };
}

/** One piece of work in one repository. */
export interface Visit extends Hub {
  repo: Repo;
  slug: string;
  api: Caller;
  /** The repository's path in the API. */
  root: string;
  /** When the news that led to this work arrived. */
  heardAt: number;
}

const SLUG = "app:slug";

const knownSlug = ({ learned, context }: Hub): string | undefined =>
  learned.slug ?? (context.store.memos.get(SLUG) as string | undefined);

async function learnSlug(hub: Hub): Promise<string> {
  if (hub.learned.slug === undefined) {
    const { slug } = await hub.client.app.get<{ slug: string }>("/app");
    hub.context.store.memos.put(SLUG, slug);
    hub.learned.slug = slug;
  }
  return hub.learned.slug;
}

export async function visit(hub: Hub, repo: Repo, heardAt: number = hub.context.clock.now()): Promise<Visit> {
  if (!repo.installed) throw new NotYet(`The App is not installed on ${repo.fullName}.`);
  const slug = await learnSlug(hub);
  const own = {
    repo,
    slug,
    heardAt,
    api: hub.client.installation(repo.installationId),
    root: `/repos/${repo.fullName}`,
  };
  // A spread with further fields would make V8 a new hidden class for each delivery.
  return Object.assign({}, hub, own);
}

export function commitIdentity(hub: Hub): { name: string; email: string } {
  const name = `${knownSlug(hub)}[bot]`;
  return { name, email: `${name}@users.noreply.${new URL(hub.webUrl).hostname}` };
}

export const atUrgency = (here: Visit, urgency: Urgency): Visit => ({ ...here, api: here.api.at(urgency) });

/** Null where GitHub cannot answer the GraphQL query. */
export async function ask<Answer>(
  { api }: Visit,
  query: string,
  variables: Record<string, unknown>,
): Promise<Answer | null> {
  try {
    return await api.graphql<Answer>(query, variables);
  } catch (error) {
    if (isPassing(error)) throw error;
    return null;
  }
}

/** The same on one issue or pull request, whose `repository` is returned. */
export async function askAbout<Answer>(here: Visit, query: string, number: number): Promise<Answer | null> {
  const [owner, name] = here.repo.fullName.split("/");
  return (await ask<{ repository: Answer }>(here, query, { owner, name, number }))?.repository ?? null;
}

export const isApp = ({ slug }: Visit, user: User): boolean =>
  user?.login.toLowerCase() === `${slug}[bot]`.toLowerCase();

/** A branch name as part of a URL's path. */
export const branchPath = (branch: string): string => branch.split("/").map(encodeURIComponent).join("/");

/** A typed corner of the memos. */
export function memo<Value>(
  { context }: Pick<Hub, "context">,
  key: string,
): { get(): Value | undefined; put(value: Value): void } {
  const { memos } = context.store;
  return { get: () => memos.get(key) as Value | undefined, put: (value) => memos.put(key, value) };
}
