/** Whose repositories the board serves. Anyone can install a public App, so being installed proves nothing. */

import type { Card } from "../../model/card.js";
import type { Hold, Problem } from "../../model/holds.js";
import type { Repo } from "../../model/repos.js";
import type { Context } from "../../ports/context.js";
import { type BoardError, refusal } from "../../tools/errors.js";
import { repoOf } from "../cards/lookups.js";

type Named = Pick<Repo, "fullName">;

export const ownerOf = ({ fullName }: Named): string => fullName.replace(/\/.*/, "");

export const isAmong = (owners: readonly string[], account: string): boolean =>
  owners.some((owner) => owner.toLowerCase() === account.toLowerCase());

/** Null while kanbounce.yml lists none, and GitHub has yet to say who owns the App. */
export const servedOwners = ({ config, store }: Context): readonly string[] | null =>
  config.owners ?? store.board.get()?.appOwners ?? null;

/** While the owners are not known, an account is neither served nor turned away. */
export const serves = (context: Context, account: string): boolean => isAmong(servedOwners(context) ?? [], account);

export function turnsAway(context: Context, account: string): boolean {
  const owners = servedOwners(context);
  return owners !== null && !isAmong(owners, account);
}

export const isServed = (context: Context, repo: Named): boolean => serves(context, ownerOf(repo));

export function isTurnedAway(context: Context, repoId: number | null | undefined): boolean {
  const repo = repoOf(context, { repoId: repoId ?? null });
  return repo !== undefined && turnsAway(context, ownerOf(repo));
}

/** For a webhook or a job. One from a repository that is served under another name is news of a renaming or a move. */
export function ignores(context: Context, account: string, repoId: number | undefined): boolean {
  if (!turnsAway(context, account)) return false;
  const known = repoOf(context, { repoId: repoId ?? null });
  return !known || !isServed(context, known);
}

/** YAML would read these as something else than text. */
const inYaml = (login: string): string => (/^(?![a-z])|^(true|false|null)$/i.test(login) ? `"${login}"` : login);

/** The line has the served accounts too, since a list takes the place of the default. */
export const notServed = (account: string, owners: readonly string[]): Problem => ({
  detail: `The board does not serve the account ${account}.`,
  remedy: `To serve it, put \`owners: [${[...owners, account].map(inYaml).join(", ")}]\` in kanbounce.yml and run \`kanbounce reload\`.`,
});

/** For an outsider, who is not told whom the board does serve. */
export const ownerRefusal = (account: string): BoardError =>
  refusal(`${notServed(account, []).detail} Its operator can add ${account} to \`owners\` in kanbounce.yml.`);

export function requireServed(context: Context, account: string): void {
  if (!turnsAway(context, account)) return;
  const { detail, remedy } = notServed(account, servedOwners(context) ?? []);
  throw refusal(`${detail} ${remedy}`, "repo");
}

export function ownerHold(context: Context, card: Card): Hold | null {
  const repo = repoOf(context, card);
  if (!repo || !turnsAway(context, ownerOf(repo))) return null;
  return { reason: "owner_not_served", account: ownerOf(repo), owners: servedOwners(context) ?? [] };
}

export const unknownOwnerHold = (context: Context, { repoId }: Card): Hold | null =>
  repoId !== null && servedOwners(context) === null ? { reason: "owner_unknown" } : null;

/** The repositories where schedules run. Undefined stands for `default_workdir`. */
export function schedulePlaces(context: Context): (Repo | undefined)[] {
  const { store, config } = context;
  const repos = store.repos.all();
  return repos.length === 0 && config.default_workdir
    ? [undefined]
    : repos.filter((repo) => repo.installed && !repo.archived && isServed(context, repo));
}
