/** Who owns the App, who has installed it, and the gate that keeps it out of the accounts that are not served. */

import { saveAccounts } from "../core/intake/repos.js";
import type { Context } from "../core/ports/context.js";
import { notServed, servedOwners, serves } from "../core/rules/repos/owners.js";
import type { Log } from "../core/tools/log.js";
import type { Client } from "./client/client.js";
import { NotYet } from "./client/errors.js";
import type { AppJson, InstallationJson } from "./payloads.js";

export interface AccountsContext {
  context: Context;
  client: Client;
  log: Log;
  accounts: {
    /** The App's name in URLs. It settles once GitHub has said who owns the App. */
    slug?: Promise<string>;
    /** Those that the log has named as not served. */
    named: Set<string>;
  };
}

export interface Installation {
  id: number;
  account: string;
  isSuspended: boolean;
}

/** Null for an enterprise's, which has no repositories. */
export const installationOf = ({ id, account, suspended_at }: InstallationJson): Installation | null =>
  account?.login ? { id, account: account.login, isSuspended: Boolean(suspended_at) } : null;

/** Says so in the log, once for as long as it is so. */
export function noteTurnedAway({ context, log, accounts }: AccountsContext, account: string): void {
  if (accounts.named.has(account)) return;
  accounts.named.add(account);
  const { remedy } = notServed(account, servedOwners(context) ?? []);
  log.warn({ account, remedy }, "an account that has installed the App is not served");
}

/** Gives the App's name in URLs, and its installations on accounts. It needs no installation's token. */
export async function readAccounts(github: AccountsContext): Promise<{ slug: string; installations: Installation[] }> {
  const { context, client, accounts } = github;
  const { slug, owner } = await client.app.get<AppJson>("/app");
  const installations = (await client.app.list<InstallationJson>("/app/installations")).flatMap(
    (json) => installationOf(json) ?? [],
  );
  if (context.store.board.get()?.appSlug !== slug) context.store.board.put({ appSlug: slug });
  saveAccounts(context, owner?.login ?? null, new Map(installations.map(({ id, account }) => [id, account])));
  for (const { account } of installations) {
    if (serves(context, account)) accounts.named.delete(account);
    else noteTurnedAway(github, account);
  }
  accounts.slug = Promise.resolve(slug);
  return { slug, installations };
}

/** Asks once after each start, since the App may have changed hands meanwhile. Gives its name in URLs. */
export function learnApp(github: AccountsContext): Promise<string> {
  const { accounts } = github;
  accounts.slug ??= readAccounts(github).then(
    ({ slug }) => slug,
    (error: unknown) => {
      accounts.slug = undefined;
      throw error;
    },
  );
  return accounts.slug;
}

export async function admit(github: AccountsContext, account: string): Promise<void> {
  await learnApp(github);
  if (!serves(github.context, account)) throw new NotYet(notServed(account, []).detail);
}
