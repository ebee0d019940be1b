/** Pushes an author's work and opens its pull request. Any step may be repeated after a crash. */

import { loadCard, repoOf } from "../../core/context.js";
import { defuseCommitMessage } from "../../core/defuse.js";
import { editCard } from "../../core/edit.js";
import { messageOf } from "../../core/errors.js";
import { hasOpenPull } from "../../core/lanes.js";
import { LIMITS } from "../../core/limits.js";
import type { Card, PushOutcome, Run } from "../../core/model.js";
import { linkPull, observePull } from "../../core/pulls.js";
import { finishPublishing } from "../../core/runs.js";
import { cardName, clip, oneLine } from "../../core/text.js";
import type { Branch } from "../../runner/runner.js";
import { NotYet, statusOf, unlessGone } from "../client/errors.js";
import { type Hub, isApp, knownSlug, type Visit } from "../hub.js";
import type { PullJson } from "../payloads.js";
import { isWriter } from "../reading/access.js";
import { factsOf, readPull } from "../reading/pulls.js";
import { remind } from "../reading/reminders.js";
import { readIssueComments, readWholePull } from "../reconcile/conversation.js";
import { findMarked, marked } from "./markers.js";
import { paragraphs, safe } from "./wording.js";
import type { Attempt } from "./writes.js";

export function branchOf(hub: Hub, card: Card): Branch {
  const repo = repoOf(hub.context, card);
  if (!repo || card.branch === null) throw new Error(`${cardName(card)} has no branch on GitHub.`);
  const name = `${knownSlug(hub)}[bot]`;
  const token = hub.client.gitToken(repo);
  return {
    origin: { key: `github-${repo.id}`, url: `${repo.url}.git`, token: token.get, dropToken: token.drop },
    name: card.branch,
    base: card.base ?? repo.defaultBranch,
    identity: { name, email: `${name}@users.noreply.${new URL(hub.webUrl).hostname}` },
  };
}

function describePull(card: Card, { result }: Run): { title: string; body: string } {
  const title = defuseCommitMessage(oneLine(result?.pr?.title ?? "") || card.title);
  const asker = card.requestedBy ? `, asked for by ${card.requestedBy}` : "";
  return {
    title: clip(title, LIMITS.titleCharacters),
    body: paragraphs(
      safe(result?.pr?.body ?? result?.summary ?? "", 50_000),
      card.issue !== null && `Closes #${card.issue}`,
      `<sub>Card ${cardName(card)}${asker}, written by the agent ${card.author}. Review it as you would a colleague's.</sub>`,
    ),
  };
}

/** One that an earlier attempt or a writer has opened on the branch already. */
async function findPull(here: Visit, card: Card, key: string): Promise<PullJson | undefined> {
  const head = `${here.repo.fullName.split("/")[0]}:${card.branch}`;
  const pulls = await here.api.list<PullJson>(`${here.root}/pulls`, { head, state: "all" });
  const open = pulls.find(({ state }) => state === "open");
  return open && (isApp(here, open.user) || (await isWriter(here, open.user))) ? open : findMarked(here, pulls, key);
}

async function openPull(here: Visit, card: Card, run: Run, { key, begun }: Attempt): Promise<PullJson> {
  const earlier = begun ? await findPull(here, card, key) : undefined;
  if (earlier) return earlier;
  const { title, body } = describePull(card, run);
  const fields = { title, body: marked(body, key), head: card.branch, base: card.base ?? here.repo.defaultBranch };
  try {
    return await here.api.send<PullJson>("POST", `${here.root}/pulls`, fields);
  } catch (error) {
    const existing = statusOf(error) === 422 ? await findPull(here, card, key) : undefined;
    if (!existing) throw error;
    return existing;
  }
}

export async function publish(here: Visit, cardId: number, runId: number, attempt: Attempt): Promise<void> {
  const { context } = here;
  const holdsClaim = (): boolean => context.store.runs.get(runId)?.state === "publishing";
  const { pull: known, issue } = loadCard(context, cardId);
  // The conversation is about to move to the pull request, and nothing may be left unheard on the issue.
  if (known?.state !== "open" && issue !== null && holdsClaim()) await unlessGone(readIssueComments(here, issue));
  // Nor on a closed pull request, which is about to be replaced.
  if (known && holdsClaim()) await (known.state === "open" ? readPull : readWholePull)(here, known.number);
  const run = context.store.runs.get(runId);
  if (!run?.work || !holdsClaim()) return;

  const push: PushOutcome = await here.pusher
    .push(branchOf(here, loadCard(context, cardId)), run.work)
    .catch((error) => {
      throw new NotYet(`The push failed: ${messageOf(error)}`);
    });
  const card = loadCard(context, cardId);
  const wantsPull = push.kind === "pushed" && run.work.changed && !run.result?.blocked && !hasOpenPull(card);
  const pull = wantsPull && holdsClaim() ? factsOf(await openPull(here, card, run, attempt)) : null;
  context.store.transaction(() => {
    if (pull) editCard(context, cardId, (current) => linkPull(context, current, pull));
    finishPublishing(context, runId, push);
    // Checks start with the push, and may have ended while there was no pull request to heed them.
    if (pull) remind(here, { read: "checks", repoId: here.repo.id, number: pull.number });
    // It was closed or merged before the App learned that it had been opened.
    if (pull && pull.state !== "open") editCard(context, cardId, (current) => observePull(context, current, pull));
  });
}
