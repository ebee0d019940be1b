import { hash } from "node:crypto";
import type { ContextFile } from "../core/model/brief.js";
import { type Card, cardName, isDistrusted } from "../core/model/card.js";
import { ROLES } from "../core/model/roles.js";
import { commandsOf } from "../core/model/settings.js";
import type { Context } from "../core/ports/context.js";
import { type Claim, findingsFor } from "../core/prompts/claim.js";
import { ownContextFiles, parentsOf, wantedContext } from "../core/prompts/context-files.js";
import { imageLinks } from "../core/prompts/images.js";
import { promptFor } from "../core/prompts/prompt.js";
import { settingsFor } from "../core/rules/cards/lookups.js";
import { localAnchor } from "../core/rules/cards/preflight.js";
import { proofToTry } from "../core/rules/evidence/proofs.js";
import { isAboutHead } from "../core/rules/pulls/life.js";
import { stackingOf } from "../core/rules/pulls/stacking.js";
import { parentBranches, strandedWork } from "../core/rules/pulls/stacks.js";
import { isSealed, networkForFork, trustsBase } from "../core/rules/runs/network.js";
import { notePhase } from "../core/rules/runs/phases.js";
import { isStorageFault } from "../core/tools/errors.js";
import { diffInRepository } from "../runner/git/diff/local-diff.js";
import type { Branch, Job } from "../runner/ports/runner.js";

/** Says how to reach the branch of a card that lives on GitHub. */
export type GitHubBranch = (card: Card) => Branch;

export const LOCAL_IDENTITY = { name: "kanbounce", email: "kanbounce@localhost" };

export function localBranch(context: Context, card: Card): Branch | null {
  const path = localAnchor(context, card);
  if (path === null || card.branch === null) return null;
  // Work that is not pushed rests on the mirror that it began with, whatever the path is called by now.
  const firstSpelling = card.formerPath ?? card.workspacePath ?? context.config.default_workdir ?? path;
  const key = `local-${hash("sha256", firstSpelling).slice(0, 16)}`;
  const signOff = settingsFor(context, card).sign_off;
  return {
    origin: { key, url: path },
    cardId: card.id,
    name: card.branch,
    base: card.base,
    identity: LOCAL_IDENTITY,
    signOff,
  };
}

/** The commit that the run's role last saw. An author's own commits are told from people's by their name. */
function lastSeen({ store }: Context, { run, card }: Claim): string | null {
  const last = store.runs
    .of(card.id)
    .findLast(({ role, state, result }) => role === run.role && state === "succeeded" && result !== null);
  return last?.work?.commit ?? null;
}

async function localDiffs(context: Context, card: Card): Promise<ContextFile[]> {
  const files: ContextFile[] = [];
  for (const parent of parentsOf(context, card)) {
    const anchor = localAnchor(context, parent);
    const base = context.store.runs.of(parent.id).findLast(({ work }) => work?.base)?.work?.base;
    const text = anchor && base && parent.head ? await diffInRepository(anchor, base, parent.head) : "";
    if (text)
      files.push({
        name: `parent-${cardName(parent)}.diff`,
        about: `the change of its parent ${cardName(parent)}`,
        text,
      });
  }
  return files;
}

/** `inspect` has the card's head inspected, and never throws. */
export function jobFor(context: Context, claim: Claim, given: Branch | null, inspect: () => Promise<void>): Job {
  const { run, card, profile, brief, items } = claim;
  const isScreening = run.role === "screener";
  const distrusted = isDistrusted(card);
  // A job on Actions cannot start without a branch.
  const branch = isScreening && run.runner === "local" ? null : given;
  const links = isScreening ? [] : imageLinks(context, claim);
  const unfetched = links.map(({ url }) => ({ url, error: "the card does not work on GitHub." }));
  const [prompt, ownFiles] = [promptFor(context, claim), ownContextFiles(context, claim)];
  let resolved: number[] = [];

  async function gather(signal: AbortSignal): Promise<ContextFile[]> {
    if (isScreening) return ownFiles([]);
    const fetching = branch?.origin.fetchContext?.(wantedContext(context, claim), signal);
    const [fetched, diffs] = await Promise.all([fetching, localDiffs(context, card).catch(() => []), inspect()]);
    resolved = fetched?.resolved ?? [];
    return [...ownFiles(resolved), ...(fetched?.files ?? []), ...diffs];
  }

  return {
    runId: run.id,
    profile: distrusted
      ? { ...profile, env: [], setup_env: [], setup: null, mcp_servers: {}, network: networkForFork(profile) }
      : profile,
    distrusted,
    stacking: stackingOf(context, card),
    startsWith: parentBranches(context, card),
    brief,
    prompt: (whole, checkout) => prompt(whole, checkout, resolved),
    context: gather,
    findings: () => findingsFor(context, card),
    proof: ROLES[run.role].writes ? proofToTry(context, card, run) : null,
    lastSeen: lastSeen(context, claim),
    branch,
    kept: ROLES[run.role].writes ? card.unpushed : null,
    stranded: strandedWork(context, card),
    savedRunId: card.savedRunId,
    discardedRunId: card.discardedRunId,
    sealed: isSealed(context, card, profile),
    trustsBase: trustsBase(context, card),
    budgetUsd: run.budget?.usd,
    checkOnly: run.intent === "verify",
    onPhase(phase) {
      try {
        notePhase(context, run.id, phase, profile.timeout);
      } catch (error) {
        // A full disk is no reason to end a run here, and the next phase is written all the same.
        if (!isStorageFault(error)) throw error;
      }
    },
    mergeBase: items.some((item) => item.kind === "conflict" && isAboutHead(item)),
    ...(isScreening || distrusted ? { setup: null } : commandsOf(settingsFor(context, card), profile)),
    images: async (signal) => (links.length > 0 && (await branch?.origin.fetchImages?.(links, signal))) || unfetched,
  };
}
