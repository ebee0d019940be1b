import { type Card, cardName, type Reviewed } from "../../core/model/card.js";
import type { Asked } from "../../core/model/questions.js";
import type { Repo } from "../../core/model/repos.js";
import { repoOf, settingsOf } from "../../core/rules/cards/lookups.js";
import { baseOf, rulesOn } from "../../core/rules/pulls/rules.js";
import { isAgentsBranch } from "../../core/rules/pulls/stacks.js";
import { messageOf, Outage } from "../../core/tools/errors.js";
import type { Branch } from "../../runner/ports/runner.js";
import { lastForcePusher } from "../reading/activity.js";
import { commitIdentity, type GitHubContext, scopeOf } from "../scope.js";
import { fetchContext } from "./context.js";
import { fetchImages } from "./images.js";
import { signerFor } from "./signer.js";
import { submoduleAccess } from "./submodule-access.js";

export type BranchOwner = Pick<Card, "id" | "repoId" | "branch" | "base" | "requestedBy"> & {
  reviewed?: Reviewed;
  asked?: Asked | null;
};

/** `asker` must be able to read whatever other repository is fetched for it. */
export function branchIn(github: GitHubContext, repo: Repo, name: string, base: string, asker: string | null): Branch {
  const token = github.client.gitToken(repo);
  const settings = settingsOf(github.context, repo);
  const signs = settings.sign_commits || rulesOn(repo, base).signedCommits;
  return {
    origin: {
      ...{ key: `github-${repo.id}`, url: `${repo.url}.git`, token: token.get, dropToken: token.drop },
      reach: submoduleAccess(github, repo, asker),
      // An answer that lists no permissions tells nothing, and GitHub's refusal then has the last word.
      mayPushWorkflows: () =>
        token.permissions().then(
          ({ contents, workflows }) => !contents || workflows === "write",
          (error: unknown) => Promise.reject(new Outage(`Could not get a token for ${repo.url}: ${messageOf(error)}`)),
        ),
      signer: signs ? signerFor(github, repo) : undefined,
      fetchImages: (links, signal) => fetchImages(github, repo, links, signal),
      lastForcePusher: async (branch) => lastForcePusher(await scopeOf(github, repo), branch),
      fetchContext: (wanted, signal) => fetchContext(github, repo, wanted, signal),
    },
    name,
    base,
    identity: commitIdentity(github),
    signOff: settings.sign_off,
    lessonsFrom: base === repo.defaultBranch ? undefined : repo.defaultBranch,
  };
}

/** How a runner reaches a card's branch on GitHub. */
export function branchOf(github: GitHubContext, card: BranchOwner): Branch {
  const { context } = github;
  const repo = repoOf(context, card);
  if (!repo || card.branch === null) throw new Error(`${cardName(card)} has no branch on GitHub.`);
  const base = baseOf(repo, card);
  const trustedBase = isAgentsBranch(context, repo, base) ? repo.defaultBranch : undefined;
  return {
    ...branchIn(github, repo, card.branch, base, card.requestedBy),
    cardId: card.id,
    trustedBase,
    commit: card.reviewed?.commit ?? card.asked?.commit ?? undefined,
  };
}
