/** The App's check on a pull request's head. */

import type { Card } from "../../core/model/card.js";
import type { Write } from "../../core/model/outbox.js";
import { pullOf } from "../../core/rules/cards/lookups.js";
import { checkVerdict } from "../../core/rules/pulls/readiness.js";
import { OWN_CHECK } from "../../core/rules/pulls/rules.js";
import { unless, unlessGone } from "../client/errors.js";
import { digest } from "../digest.js";
import type { CheckRunJson } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { describeTurn, headline } from "./wording.js";

interface Report {
  status: "in_progress" | "completed";
  conclusion?: "success" | "neutral" | "action_required";
  output: { title: string; summary: string };
}

// One report serves the author's turn and the reviewer's, so the change of turn needs no write.
const RUNNING: Report = {
  status: "in_progress",
  output: { title: "Not ready yet", summary: "The status comment says whose turn it is." },
};
const SUPERSEDED: Report = {
  status: "completed",
  conclusion: "neutral",
  output: { title: "Superseded", summary: "The pull request has a newer commit." },
};

const CONCLUSIONS = {
  pending: undefined,
  passed: "success",
  "needs a person": "action_required",
  moot: "neutral",
} as const;

function reportOn(scope: RepoScope, card: Card): Report {
  const { context } = scope;
  const conclusion = CONCLUSIONS[checkVerdict(context, card)];
  const output = { title: headline(context, card), summary: describeTurn(scope, card) };
  return conclusion ? { status: "completed", conclusion, output } : RUNNING;
}

async function findOwn({ api, root, appId }: RepoScope, head: string): Promise<number | undefined> {
  const runs = await api.list<CheckRunJson>(
    `${root}/commits/${head}/check-runs`,
    { check_name: OWN_CHECK },
    "check_runs",
  );
  return runs.filter((run) => run.app?.id === appId).sort((a, b) => b.id - a.id)[0]?.id;
}

/** For a commit that is no card's head. */
export async function postPlainCheck(
  scope: RepoScope,
  { sha, conclusion, title }: Write & { kind: "check" },
  begun: boolean,
): Promise<void> {
  if (begun && (await findOwn(scope, sha)) !== undefined) return;
  const fields = { name: OWN_CHECK, head_sha: sha, conclusion, output: { title, summary: `${title}.` } };
  // The commit may be gone already, as a merge group's soon is.
  await unless([404, 422], scope.api.send("POST", `${scope.root}/check-runs`, fields));
}

/** A check run belongs to a commit, so each head gets its own, and the last head's is closed. */
export async function postCheck(scope: RepoScope, card: Card, head: string, begun: boolean): Promise<void> {
  const { api, root } = scope;
  const { checkRuns } = scope.context.store;
  const last = checkRuns.get(card.id);
  const report = reportOn(scope, card);
  const version = digest(head, report);
  if (last?.version === version && !begun) return;
  const update = (id: number, fields: Report): Promise<CheckRunJson | null> =>
    unlessGone(api.send("PATCH", `${root}/check-runs/${id}`, { ...fields }));

  if (last?.open && last.head !== head) await update(last.checkId, SUPERSEDED);
  const known = begun ? await findOwn(scope, head) : last?.head === head ? last.checkId : undefined;
  let run = known === undefined ? null : await update(known, report);
  // GitHub may take an update that reopens a completed run, and ignore it. A new run of the same name replaces it.
  if (run?.status !== report.status) {
    const fields = { name: OWN_CHECK, head_sha: head, details_url: pullOf(scope.context, card)?.url, ...report };
    run = await api.send<CheckRunJson>("POST", `${root}/check-runs`, fields);
  }
  checkRuns.put({ cardId: card.id, checkId: run.id, version, head, open: report === RUNNING });
}
