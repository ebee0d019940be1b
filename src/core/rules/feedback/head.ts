/** What machines say about the head commit: failed checks, and conflicts with the base. */

import type { Card, Draft } from "../../model/card.js";
import type { Check, CheckFacts } from "../../model/github.js";
import type { Context, WriteContext } from "../../ports/context.js";
import { clip, shortSha } from "../../text/plain.js";
import { hasOpenPull, record, settingsFor } from "../cards/lookups.js";
import { enqueue } from "../cards/messages.js";
import type { FieldsOf } from "../commands/command.js";
import { checksOf, othersRequired, pendingChecks } from "../pulls/readiness.js";
import { mayReplay } from "../pulls/restack.js";
import { cardBelow } from "../pulls/stacks.js";
import { type NewFeedback, takeFeedback, withdrawByKey } from "./ledger.js";

/** A cancelled job is often replaced at once, and then nobody need be called. */
const CALL_WAIT_MS = 20_000;
const GREEN_WAIT_MS = 10_000;
const LONGEST_LIST = 2000;
const RESOLVE = "Resolve the merge, keeping what both sides meant.";

const checkKey = (head: string | null, identity: string): string => `check:${head}:${identity}`;

/** Whether `name` fits a pattern in which `*` stands for anything. */
function fits(pattern: string, name: string): boolean {
  const [first = "", ...rest] = pattern.toLowerCase().split("*");
  const last = rest.pop();
  const text = name.toLowerCase();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : -1;
  for (const part of rest) at = at < 0 || !text.includes(part, at) ? -1 : text.indexOf(part, at) + part.length;
  return at >= 0 && text.slice(at).endsWith(last);
}

/** Where the base has required checks, only those are the author's business. */
export function isHeeded(context: Context, card: Pick<Card, "repoId" | "base">, name: string): boolean {
  if (settingsFor(context, card).ignore_checks.some((pattern) => fits(pattern, name))) return false;
  const required = othersRequired(context, card);
  return required.length === 0 || required.includes(name);
}

/** Whether this failure could still go to the author, and so is worth reading up on. One head bounces once. */
export function isNewFailure(context: Context, card: Card, { identity, name, state }: Check): boolean {
  if (
    state !== "failed" ||
    card.kind !== "change" ||
    !isHeeded(context, card, name) ||
    checksOf(context, card).inherited.includes(name)
  )
    return false;
  const items = context.store.feedback.byKeyPrefix(card.id, checkKey(card.head, ""));
  const open = items.filter((item) => item.state !== "withdrawn");
  return open.every((item) => item.state === "pending" && item.key !== checkKey(card.head, identity));
}

/** Whether a check's start or end could change anything for the card. */
export function heedsCheck(context: Context, card: Card, { name, state }: Omit<Check, "identity">): boolean {
  const { failed, inherited, stuck = [] } = checksOf(context, card);
  if (state === "failed" || state === "stuck" || failed.length + inherited.length + stuck.length > 0) return true;
  return state === "passed" && pendingChecks(context, card).includes(name);
}

/** Checks tend to end close together, and one edit of the status then tells of them all. */
function noteGreen(context: WriteContext, card: Draft, head: string, green: string[]): void {
  const before = checksOf(context, card);
  if (String(before.green ?? []) === String(green)) return;
  context.store.checks.put({ cardId: card.id, head, results: { ...before, green } });
  if (card.kind !== "change") return;
  const message = { kind: "status_due", cardId: card.id, repoId: card.repoId } as const;
  const at = context.clock.now() + GREEN_WAIT_MS;
  enqueue(context, `K${card.id}:checks`, message, { key: `green:${card.id}`, merges: true, at });
}

export function notePassed(context: WriteContext, card: Draft, { head, check }: FieldsOf["check_passed"]): void {
  if (card.head !== head || !hasOpenPull(context, card)) return;
  noteGreen(context, card, head, [...new Set([...(checksOf(context, card).green ?? []), check])].sort());
}

function noteChecks(context: WriteContext, card: Draft, head: string, checks: CheckFacts[]): void {
  const before = checksOf(context, card);
  const required = othersRequired(context, card);
  const matters = ({ name }: Check): boolean => required.includes(name) || isHeeded(context, card, name);
  const names = (some: Check[]): string[] => [...new Set(some.map(({ name }) => name))].sort();
  const failing = checks.filter((check) => check.state === "failed" && matters(check));
  // The base may be mended before the check is run again, and the failure is still not the author's.
  const isInherited = ({ name, failsOnBase }: CheckFacts): boolean =>
    failsOnBase === true || before.inherited.includes(name);
  const allPass = (name: string): boolean =>
    checks.some((check) => check.name === name) &&
    checks.every((check) => check.name !== name || check.state === "passed");
  // A workflow that never started has no jobs, so it goes by its own name and not by that of a required check.
  const isMissed = ({ identity }: Check): boolean => identity.startsWith("workflow:") && !required.every(allPass);
  const stuck = checks
    .filter((check) => check.state === "stuck" && (matters(check) || isMissed(check)))
    .map(({ name, why = "" }) => ({ name, why }));
  const now = {
    passed: required.filter(allPass),
    failed: names(failing.filter((check) => !isInherited(check))),
    inherited: names(failing.filter(isInherited)),
    ...(stuck.length > 0 && { stuck }),
  };
  const lists = ["passed", "failed", "inherited", "stuck"] as const;
  const green = names(checks.filter(({ isSkipped }) => !isSkipped)).filter(allPass);
  if (lists.every((list) => JSON.stringify(now[list]) === JSON.stringify(before[list])))
    return void noteGreen(context, card, head, green);
  if (stuck.length > 0 && card.kind === "change") {
    const message = { kind: "caution", cardId: card.id, repoId: card.repoId } as const;
    enqueue(context, `K${card.id}:checks`, message, {
      key: `stuck:${card.id}:${head}`,
      at: context.clock.now() + CALL_WAIT_MS,
    });
  }
  context.store.checks.put({ cardId: card.id, head, results: { ...now, green } });
  record(context, card, "checks_changed", now);
}

export function takeChecks(context: WriteContext, card: Draft, head: string, checks: CheckFacts[]): void {
  if (card.head !== head || !hasOpenPull(context, card)) return;
  noteChecks(
    context,
    card,
    head,
    checks.filter(({ state }) => state !== "replaced"),
  );
  for (const check of checks) {
    const { identity, name, state, jobId, report = "" } = check;
    const key = checkKey(head, identity);
    if (state === "passed" || state === "replaced") withdrawByKey(context, card, key);
    if (!isNewFailure(context, card, check)) continue;
    const body = `The check "${name}" failed on ${shortSha(head)}.\n\n${report}`.trim();
    takeFeedback(context, card, [
      { key, kind: "check", source: "machine", author: name, body, jobId, pace: "directed" },
    ]);
  }
}

export function takeMergeability(context: WriteContext, card: Draft, head: string, mergeable: boolean): void {
  if (card.head !== head || !hasOpenPull(context, card)) return;
  const key = `conflict:${head}`;
  if (mergeable) {
    withdrawByKey(context, card, key);
    return;
  }
  // GitHub takes a borrowed commit for the card's own, so in a stack only a replay can tell a conflict.
  if (card.unstackFrom !== null || (mayReplay(card) && cardBelow(context, card))) return;
  const body = `The branch conflicts with its base. ${RESOLVE}`;
  takeFeedback(context, card, [{ key, kind: "conflict", source: "machine", author: "GitHub", body, pace: "directed" }]);
}

/** Each has a key of its own, since an answer that changed nothing leaves the conflict. */
export function replayConflict({ store }: Context, card: Card, files: string[]): NewFeedback {
  const key = `replay:${store.feedback.byKeyPrefix(card.id, "replay:").length + 1}`;
  const body = `Its commits conflict with its base as that is now, in ${clip(files.join(", "), LONGEST_LIST)}. ${RESOLVE} Bring back nothing that the base has dropped.`;
  return { key, kind: "conflict", source: "machine", author: "kanbounce", body, pace: "directed" };
}
