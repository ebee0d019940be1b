import { repoOf } from "../../core/context.js";
import type { Card } from "../../core/model.js";
import { cardName } from "../../core/text.js";
import type { Branch } from "../../runner/runner.js";
import { commitIdentity, type Hub } from "../hub.js";

/** How a runner reaches a card's branch on GitHub. */
export function branchOf(hub: Hub, card: Card): Branch {
  const repo = repoOf(hub.context, card);
  if (!repo || card.branch === null) throw new Error(`${cardName(card)} has no branch on GitHub.`);
  const token = hub.client.gitToken(repo);
  return {
    origin: { key: `github-${repo.id}`, url: `${repo.url}.git`, token: token.get, dropToken: token.drop },
    name: card.branch,
    base: card.base ?? repo.defaultBranch,
    identity: commitIdentity(hub),
  };
}
