import { repoOf, settingsOf } from "../../core/context.js";
import type { Card } from "../../core/model.js";
import { baseOf, rulesOn } from "../../core/pulls/rules.js";
import { cardName } from "../../core/text.js";
import type { Branch } from "../../runner/runner.js";
import { commitIdentity, type GitHubContext } from "../scope.js";
import { fetchImages } from "./images.js";
import { signerFor } from "./signer.js";
import { submoduleAccess } from "./submodule-access.js";

export type BranchOwner = Pick<Card, "id" | "repoId" | "branch" | "base" | "requestedBy">;

/** How a runner reaches a card's branch on GitHub. */
export function branchOf(github: GitHubContext, card: BranchOwner): Branch {
  const { context } = github;
  const repo = repoOf(context, card);
  if (!repo || card.branch === null) throw new Error(`${cardName(card)} has no branch on GitHub.`);
  const token = github.client.gitToken(repo);
  const settings = settingsOf(context, repo);
  const signs = settings.sign_commits || rulesOn(repo, card.base).signedCommits;
  const base = baseOf(repo, card);
  const isAgentsBase =
    base !== repo.defaultBranch &&
    (/^kanbounce(\/|-k\d)/.test(base) ||
      context.store.cards.unfinishedIn(repo.id).some(({ branch }) => branch === base));
  return {
    origin: {
      ...{ key: `github-${repo.id}`, url: `${repo.url}.git`, token: token.get, dropToken: token.drop },
      reach: submoduleAccess(github, repo, card.requestedBy),
      // An answer that lists no permissions tells nothing, and GitHub's refusal then has the last word.
      mayPushWorkflows: () => token.permissions().then(({ contents, workflows }) => !contents || workflows === "write"),
      signer: signs ? signerFor(github, repo) : undefined,
      fetchImages: (links, signal) => fetchImages(github, repo, links, signal),
    },
    cardId: card.id,
    name: card.branch,
    base,
    identity: commitIdentity(github),
    signOff: settings.sign_off,
    trustedBase: isAgentsBase ? repo.defaultBranch : undefined,
  };
}
