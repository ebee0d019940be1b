import type { Repo } from "../model/repos.js";
import type { Context } from "../ports/context.js";
import { settingsOf } from "../rules/cards/lookups.js";
import { mayUse } from "../rules/cards/preflight.js";
import { isServed } from "../rules/repos/owners.js";
import { knownPaths } from "../rules/repos/paths.js";
import { isOperator, rightIn, type Viewer } from "../rules/repos/rights.js";

/** What a signed-in page is told of its board and its viewer. */
export interface BoardFacts {
  /** Null for the operator. */
  login: string | null;
  profiles: string[];
  repos: string[];
  /** Those of them in which the viewer can write. */
  writable: string[];
  /** The local repositories that cards have used. */
  paths: string[];
  /** Where the label can be tried, and what it is called there. */
  label: { name: string; repo: string | null; repo_url: string | null };
}

export function boardFacts(context: Context, viewer: Viewer): BoardFacts {
  const { store, config } = context;
  const repos = store.repos
    .all()
    .filter((repo) => repo.installed && isServed(context, repo) && rightIn(viewer, repo.id));
  const writable = repos.filter(({ id }) => rightIn(viewer, id) === "write");
  const names = (some: Repo[]): string[] => some.map(({ fullName }) => fullName);
  const profiles = [...config.profiles].filter(
    ([, profile]) => isOperator(viewer) || repos.some((repo) => mayUse(profile, repo)),
  );
  const first = writable[0] ?? repos[0];
  return {
    login: isOperator(viewer) ? null : viewer.actor.name,
    profiles: profiles.map(([name]) => name),
    repos: names(repos),
    writable: names(writable),
    paths: isOperator(viewer) ? knownPaths(context) : [],
    label: { name: settingsOf(context, first).label, repo: first?.fullName ?? null, repo_url: first?.url ?? null },
  };
}
