import type { Standing } from "../../core/model/facts.js";
import { isTrustedBot } from "../../core/model/settings.js";
import { settingsOf } from "../../core/rules/cards/lookups.js";
import { unlessGone } from "../client/errors.js";
import type { Schemas, User } from "../payloads.js";
import { isApp, type RepoScope } from "../scope.js";

const MOST_REMEMBERED = 10_000;

/** GitHub's `permission` says "write" for the maintain role too. */
type Access = Schemas["repository-collaborator-permission"];

function accessOf({ api, root }: RepoScope, login: string): Promise<Access | null> {
  return unlessGone(api.get<Access>(`${root}/collaborators/${encodeURIComponent(login)}/permission`));
}

export async function isMaintainer(scope: RepoScope, login: string): Promise<boolean> {
  const access = await accessOf(scope, login);
  return access?.permission === "admin" || access?.role_name === "maintain";
}

/** Asks the permission API, since `author_association` says nothing about access. */
export async function isWriter(scope: RepoScope, user: User): Promise<boolean> {
  if (!user || user.type === "Bot" || user.login === "ghost") return false;
  const { permissions, repo, context } = scope;
  const key = `${repo.id}:${user.login}`;
  const known = permissions.get(key);
  // An answer from after the news arrived is as good as a new one, so a burst costs one call and none is stale.
  const isFresh = known && known.askedAt > scope.receivedAt && known.askedAt <= context.clock.now();
  if (known && (isFresh || scope.askedAbout.has(key))) return known.writes;
  const askedAt = context.clock.now();
  const answer = await accessOf(scope, user.login);
  const writes = ["admin", "maintain", "write"].includes(answer?.permission ?? "none");
  if (permissions.size >= MOST_REMEMBERED) permissions.clear();
  permissions.set(key, { writes, askedAt });
  scope.askedAbout.add(key);
  return writes;
}

export async function standingOf(scope: RepoScope, user: User): Promise<Standing> {
  if (isApp(scope, user)) return "app";
  if (user?.type !== "Bot") return (await isWriter(scope, user)) ? "writer" : "outsider";
  return isTrustedBot(settingsOf(scope.context, scope.repo), user.login) ? "trusted bot" : "bot";
}

export const isWriterOrApp = async (scope: RepoScope, user: User): Promise<boolean> =>
  isApp(scope, user) || isWriter(scope, user);
