import { hash } from "node:crypto";
import { type Context, repoOf, settingsFor, settingsOf } from "../core/context.js";
import type { Card } from "../core/model.js";
import { localAnchor } from "../core/preflight.js";
import { isAboutHead } from "../core/pulls/life.js";
import { ROLES } from "../core/roles.js";
import type { Claim } from "../core/runs/claim.js";
import { imageLinks } from "../core/runs/images.js";
import { isSealed } from "../core/runs/network.js";
import { promptFor } from "../core/runs/prompt.js";
import { commandsOf } from "../core/settings.js";
import type { Branch, Job } from "../runner/runner.js";

/** Says how to reach the branch of a card that lives on GitHub. */
export type GitHubBranch = (card: Card) => Branch;

export const LOCAL_IDENTITY = { name: "kanbounce", email: "kanbounce@localhost" };

export function localBranch(context: Context, card: Card): Branch | null {
  const path = localAnchor(context, card);
  if (path === null || card.branch === null) return null;
  const key = `local-${hash("sha256", path).slice(0, 16)}`;
  const signOff = settingsOf(context, repoOf(context, card)).sign_off;
  return {
    origin: { key, url: path },
    cardId: card.id,
    name: card.branch,
    base: card.base,
    identity: LOCAL_IDENTITY,
    signOff,
  };
}

export function jobFor(context: Context, claim: Claim, branch: Branch | null): Job {
  const { run, card, profile, brief, items } = claim;
  const links = imageLinks(context, claim);
  const unfetched = links.map(({ url }) => ({ url, error: "the card does not work on GitHub." }));
  return {
    runId: run.id,
    profile,
    brief,
    prompt: promptFor(context, claim),
    branch,
    kept: ROLES[run.role].writes ? card.unpushed : null,
    savedRunId: card.savedRunId,
    discardedRunId: card.discardedRunId,
    sealed: isSealed(context, card, profile),
    mergeBase: items.some((item) => item.kind === "conflict" && isAboutHead(item)),
    ...commandsOf(settingsFor(context, card), profile),
    images: async (signal) => (links.length > 0 && (await branch?.origin.fetchImages?.(links, signal))) || unfetched,
  };
}
