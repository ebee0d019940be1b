/** What a caller may see and do. To someone who cannot read a card or a repository, there is no such thing. */

import { operator } from "../../model/actors.js";
import type { Actor, Card } from "../../model/card.js";
import type { Repo, Right } from "../../model/repos.js";
import type { Context } from "../../ports/context.js";
import { BoardError, noSuchCard, noSuchRepo } from "../../tools/errors.js";
import type { NewTask } from "../cards/create.js";
import type { Command } from "../commands/command.js";
import { type CommandName, specOf } from "../commands/table.js";
import { otherRepos } from "../plans/steps.js";
import { ownerOf, requireServed } from "./owners.js";

export interface Viewer {
  actor: Actor;
  /** By repository's id. Null for the operator, who may do everything. */
  rights: ReadonlyMap<number, Right> | null;
}

export const OPERATOR: Viewer = { actor: operator(), rights: null };

export const isOperator = ({ rights }: Viewer): boolean => rights === null;

export const rightIn = ({ rights }: Viewer, repoId: number | null): Right | null =>
  rights === null ? "write" : (rights.get(repoId ?? 0) ?? null);

/** A card that works in a folder of the server is the operator's, even if it names a repository too. */
export const rightOn = (viewer: Viewer, { repoId, workspacePath }: Card): Right | null =>
  rightIn(viewer, workspacePath === null ? repoId : null);

export function canSee({ store }: Context, viewer: Viewer, id: number): boolean {
  if (isOperator(viewer)) return true;
  const card = store.cards.get(id);
  return card !== undefined && rightOn(viewer, card) !== null;
}

/** For the store's queries. Null means every card. */
export const readableRepos = ({ rights }: Viewer): number[] | null => rights && [...rights.keys()];

export function requireOperator(viewer: Viewer, what: string, field?: string): void {
  if (!isOperator(viewer)) throw new BoardError("forbidden", `${what} is for the board's operator.`, field);
}

const needsWrite = (name: string | undefined, field?: string): BoardError =>
  new BoardError("forbidden", `That needs write access to ${name}.`, field);

export function cardFor({ store }: Context, viewer: Viewer, id: number, needed: Right): Card {
  const card = store.cards.get(id);
  const right = card && rightOn(viewer, card);
  if (!card || !right) throw noSuchCard(id);
  if (needed === "write" && right !== "write") throw needsWrite(store.repos.get(card.repoId ?? 0)?.fullName);
  return card;
}

export function visibleRepo({ store }: Context, viewer: Viewer, name: string): Repo | undefined {
  const repo = store.repos.byName(name.trim());
  return repo && rightIn(viewer, repo.id) ? repo : undefined;
}

/** The operator may name a repository that the board has yet to ask GitHub about. */
export function requireWriteIn(context: Context, viewer: Viewer, name: string): void {
  if (isOperator(viewer)) return;
  const repo = visibleRepo(context, viewer, name);
  if (!repo) throw noSuchRepo(name);
  if (rightIn(viewer, repo.id) !== "write") throw needsWrite(repo.fullName, "repo");
}

export const mayGive = (viewer: Viewer, card: Card, name: CommandName): boolean =>
  rightOn(viewer, card) === "write" && specOf(name).by.includes(viewer.actor.kind);

/** The command as the viewer may give it. It throws if they may not. */
export function commandBy(
  context: Context,
  viewer: Viewer,
  id: number,
  command: Command<CommandName>,
): Command<CommandName> {
  if (isOperator(viewer)) return command;
  const card = cardFor(context, viewer, id, "write");
  if (!mayGive(viewer, card, command.name)) requireOperator(viewer, `The command ${command.name}`);
  if ("parent" in command) cardFor(context, viewer, command.parent, "read");
  if (command.name !== "accept") return command;
  const mayWrite = (name: string): boolean =>
    rightIn(viewer, visibleRepo(context, viewer, name)?.id ?? null) === "write";
  return { ...command, writable: otherRepos(context, card).filter(mayWrite) };
}

/** The task as the viewer may ask for it. It throws if they may not. */
export function taskBy(context: Context, viewer: Viewer, task: NewTask): NewTask {
  const known = task.repo === undefined ? undefined : visibleRepo(context, viewer, task.repo);
  if (known) requireServed(context, ownerOf(known));
  if (isOperator(viewer)) return task;
  const { repo, workspacePath, parents = [], idempotencyKey } = task;
  if (repo === undefined || workspacePath !== undefined)
    requireOperator(viewer, "A card that is not on a GitHub repository", "repo");
  requireWriteIn(context, viewer, repo ?? "");
  for (const parent of parents) cardFor(context, viewer, parent, "read");
  const login = viewer.actor.name;
  // Without the login, a key would fetch the card of whoever used it first. No caller can send a NUL.
  return { ...task, requestedBy: login, idempotencyKey: idempotencyKey && `${login}\0${idempotencyKey}` };
}
