/** For each kind of hold: what it says, and what would end it. */

import { type Card, cardName, planOf } from "../../model/card.js";
import type { Hold } from "../../model/holds.js";
import { nextTurn } from "../../model/roles.js";
import type { Context } from "../../ports/context.js";
import { capitalized, costInWords, dollars, isoTime, plural } from "../../text/plain.js";
import { UNATTENDED_DAYS } from "../cards/attendance.js";
import { takesFeedback } from "../cards/lookups.js";
import { archivedParent } from "../cards/parents.js";
import { notInstalledOn, preflight } from "../cards/preflight.js";
import type { Offer } from "../commands/command.js";
import { notServed } from "../repos/owners.js";
import { rateLimit } from "./guard.js";

type HoldWith<Reason> = Hold extends infer Each
  ? Each extends { reason: infer Reasons }
    ? Reason extends Reasons
      ? Each
      : never
    : never
  : never;

interface HoldSpec<Own> {
  detail(hold: Own, card: Card): string;
  /** What would end it, apart from a command. */
  advice?(hold: Own, card: Card): string;
  /** Takes the place of the advice on GitHub, whose readers have no server. */
  publicAdvice?(hold: Own, card: Card): string;
  /** Each is offered only if it would work. */
  remedies?(hold: Own, context: Context, card: Card): Offer[];
  /** The remedies follow the advice, and are not instead of it. */
  adviceFirst?: true;
  /** It needs no one's help. */
  endsByItself?: true;
  /** The card only stands in line. What ends it is done elsewhere, for all that wait, so it is nobody's turn here. */
  inLine?: true;
  /** It needs no word on the issue: it ends soon, or the operator chose it. */
  quiet?: true;
}

function routeOrUnblock(_hold: unknown, context: Context, card: Card): Offer[] {
  const parent = archivedParent(context, card);
  return [parent === undefined ? { name: "route" } : { name: "unlink", parent }, { name: "unblock" }];
}

function assignAnother({ profile }: { profile: string }, context: Context, card: Card): Offer[] {
  const role = nextTurn(card)?.role === "reviewer" ? "reviewer" : "author";
  const others = [...context.config.profiles.keys()].filter((name) => name !== profile && !rateLimit(context, name));
  return others.some((name) => !preflight(context, { ...card, [role]: name })) ? [{ name: "assign", role }] : [];
}

const isStepOf = (plan: Card, id: number): boolean => planOf(plan)?.steps.some(({ card }) => card === id) === true;
const raise = (key: string): string => `raise limits.${key} in kanbounce.yml and run \`kanbounce reload\`.`;
const byUnblock = (card: Card): string => `with \`kanbounce unblock ${cardName(card)}\``;
export const ASK_OPERATOR = "ask whoever runs this board";
const askOperator = (what: string): string => `${capitalized(ASK_OPERATOR)} to ${what}.`;
const waitOrAsk = (until: number, what: string): string =>
  `Wait until ${isoTime(until)}, or ${ASK_OPERATOR} to ${what}.`;
const shellWord = (word: string): string => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
const isPaused = (what: string): string => `${what} is paused: feedback is recorded, and nothing starts.`;

const WAITS_FOR_GITHUB = {
  advice: () => "Nothing needs doing, unless `kanbounce queue` shows that GitHub refuses.",
  publicAdvice: () => "Nothing needs doing.",
  endsByItself: true,
  quiet: true,
} as const;

const HOW_GONE = {
  deleted: "deleted",
  transferred: "transferred to another repository",
  hidden: "hidden, as when a repository turns its issues off",
};

export const HOLDS: { [Reason in Hold["reason"]]: HoldSpec<HoldWith<Reason>> } = {
  block: {
    detail: ({ text }) => text,
    // With no answer, a run would only ask again. A card that takes no feedback reads its answer as context.
    remedies: (hold, context, card) =>
      routeOrUnblock(hold, context, card).filter(
        ({ name }) => name !== "unblock" || questionIn(hold) === null || !takesFeedback(context, card),
      ),
  },
  block_loop: { detail: ({ kind, text }) => `It was blocked as ${kind} again: ${text}`, remedies: routeOrUnblock },
  prerequisite: {
    detail: ({ problem }) => problem.detail,
    advice: ({ problem }) => problem.remedy,
    publicAdvice: ({ problem }) => `${problem.remedy} If that is not yours to do, ${ASK_OPERATOR}.`,
    remedies: () => [{ name: "unblock" }],
    adviceFirst: true,
  },
  parent_archived: {
    detail: ({ parent }, card) =>
      `Its ${isStepOf(card, parent) ? "step" : "parent"} K${parent} was archived, so it will never be done.`,
    advice: ({ parent }, card) =>
      card.issue !== null && isStepOf(card, parent)
        ? `Comment \`/kanban start\` on the issue of K${parent}, or move that card back to a working lane.`
        : `Move K${parent} back to a working lane.`,
    publicAdvice: ({ parent }, card) =>
      isStepOf(card, parent)
        ? `Comment \`/kanban start\` on the issue of K${parent}.`
        : askOperator(`bring K${parent} back`),
    remedies: ({ parent }) => [{ name: "unlink", parent }],
  },
  review_round_cap: {
    detail: ({ rounds }, { unpushed }) =>
      `Changes are still wanted after ${plural(rounds, "round")} of rework.${unpushed ? " The last work has not passed the board's own checks, and is not pushed." : ""}`,
    remedies: routeOrUnblock,
  },
  unattended: {
    detail: () =>
      `A check fails or the branch conflicts, and no person has been here for ${UNATTENDED_DAYS} days, so the agent leaves it.`,
    remedies: routeOrUnblock,
  },
  pr_closed: {
    detail: ({ url }) => `${url} was closed without being merged.`,
    advice({ lostBase }, { unstackFrom }) {
      if (lostBase) return "Its base branch is gone, and GitHub reopens it only once that is restored.";
      const reopen =
        unstackFrom === null ? "Reopen it." : "GitHub reopens it only while the merged branch below it is still there.";
      return `${reopen} If the card goes on without it, a new one is opened.`;
    },
    remedies: () => [{ name: "unblock" }, { name: "archive" }],
  },
  issue_gone: {
    detail: ({ issue, how }) => `Its issue, #${issue}, was ${HOW_GONE[how]}.`,
    advice: () => "If the card goes on, it does so without an issue.",
    remedies: () => [{ name: "unblock" }, { name: "archive" }],
  },
  scheduled: {
    detail: ({ until }) => `It waits until ${isoTime(until)}.`,
    remedies: routeOrUnblock,
    endsByItself: true,
  },
  moved: { detail: (_hold, { lane }) => `It was moved to ${lane}.`, remedies: routeOrUnblock },

  rate_limited: {
    detail: ({ profile }) => `The provider of the profile "${profile}" is limiting its rate.`,
    advice: ({ until }) => `Wait until ${isoTime(until)}.`,
    remedies: assignAnother,
    endsByItself: true,
  },
  active_pr: {
    detail: ({ url, own }) =>
      own ? `The work is already handed off in ${url}, which is open.` : `${url} may already do this work.`,
    advice: ({ own }) => (own ? "" : "Close that pull request or adopt it."),
    remedies: routeOrUnblock,
  },
  recent_success: {
    detail: () => "An author run succeeded in the last hour, and nothing has been asked of it since.",
    remedies: routeOrUnblock,
  },

  paused: { detail: () => isPaused("The card"), remedies: () => [{ name: "resume" }] },
  repo_paused: {
    detail: ({ repo }) => isPaused(repo),
    advice: ({ repo }) =>
      `Resume it on the board's page, or have the operator do so (kanbounce resume --repo ${shellWord(repo)}).`,
    publicAdvice: () => `Resume it on the board's page, or ${ASK_OPERATOR} to.`,
    inLine: true,
    quiet: true,
  },
  board_paused: {
    detail: () => isPaused("The whole board"),
    advice: () => "The board's operator resumes it (kanbounce resume --all).",
    publicAdvice: () => askOperator("resume it"),
    inLine: true,
    quiet: true,
  },
  repo_archived: {
    detail: ({ repo }) => `${repo} is archived, so nothing can be pushed or posted there.`,
    advice: () => "Unarchive it on GitHub.",
    remedies: () => [{ name: "archive" }],
    quiet: true,
  },
  opening_issue: {
    detail: () => "Its sub-issue is being opened.",
    ...WAITS_FOR_GITHUB,
  },
  claiming: {
    detail: () => "The board is claiming it on GitHub, so that no other board works on it too.",
    ...WAITS_FOR_GITHUB,
  },
  claimed_elsewhere: {
    detail: () => "Another board has claimed it on GitHub, so this one leaves it alone.",
    remedies: () => [{ name: "takeover" }, { name: "archive" }],
    quiet: true,
  },
  catching_up: {
    detail: () => "The board is reading what was done on GitHub without it.",
    ...WAITS_FOR_GITHUB,
  },
  not_installed: {
    detail: ({ repo }) => notInstalledOn(repo).detail,
    advice: ({ repo }) => notInstalledOn(repo).remedy,
  },
  owner_not_served: {
    detail: ({ account, owners }) => notServed(account, owners).detail,
    advice: ({ account, owners }) => notServed(account, owners).remedy,
    remedies: () => [{ name: "archive" }],
    quiet: true,
  },
  owner_unknown: {
    detail: () => "The board has yet to hear from GitHub who owns the App, and so whose repositories it serves.",
    advice: () => "Nothing needs doing, unless `kanbounce doctor` shows that GitHub cannot be asked.",
    publicAdvice: () => "Nothing needs doing.",
    endsByItself: true,
    quiet: true,
  },
  awaiting_allow: {
    detail: ({ url }, { issue }) =>
      `${issue === null ? "Its task may hold the words of" : "The issue was written by"} someone without write access, so the agent's work is on no branch and no CI has run it. Read it first: ${url}`,
    remedies: ({ commit }) => [{ name: "allow", commit: commit.slice(0, 12) }, { name: "route" }],
  },
  waiting_for_parents: {
    detail: ({ parents, whyNotStacked = "" }) =>
      `It waits for ${parents.map((id) => cardName({ id })).join(", ")} to be done. ${whyNotStacked}`.trim(),
    advice: (_hold, card) =>
      planOf(card)?.acceptedBy ? "Each step goes on in its own issue and pull request." : "It then starts by itself.",
    // A plan's parents are its own steps.
    remedies: ({ parents }, _context, card) =>
      planOf(card)?.acceptedBy
        ? []
        : [parents.length === 1 ? { name: "unlink", parent: parents[0] } : { name: "unlink" }],
    endsByItself: true,
  },
  merge_queue: {
    detail: () => "The pull request is in the merge queue, so nothing runs and nothing is pushed.",
    advice: () => "Let it merge, or take it out of the queue.",
    endsByItself: true,
  },
  restacking: {
    detail: () =>
      "The board is moving its commits onto the pull request below it, or onto the branch that one was merged into.",
    ...WAITS_FOR_GITHUB,
  },
  disk_full: {
    detail: () => "The server's disk is full, so no run starts.",
    advice: () => "The board's operator frees some room. Archiving a card removes its files.",
    publicAdvice: () => askOperator("free some room"),
  },
  retry_backoff: {
    detail: ({ text }) => text,
    advice: () => "Nothing needs doing: it is tried again shortly.",
    endsByItself: true,
    quiet: true,
  },
  publish_delayed: {
    detail: ({ text }) => text,
    advice: () => "Nothing needs doing: the work is kept, and is pushed as soon as GitHub takes it.",
    endsByItself: true,
  },

  run_limit: {
    detail: ({ limit }) => `The board has started its limit of ${plural(limit, "run")} in 24 hours.`,
    advice: ({ until }) => `Wait until ${isoTime(until)}, or ${raise("runs_per_day")}`,
    publicAdvice: ({ until }) => waitOrAsk(until, "raise the limit"),
    endsByItself: true,
  },
  daily_budget: {
    detail: ({ limit, share }) =>
      share === undefined
        ? `The board has spent its budget of ${dollars(limit)} in 24 hours.`
        : `Its last run stopped at ${dollars(share)}, its share of the board's budget of ${dollars(limit)} in 24 hours.`,
    advice: ({ until, share }, card) =>
      `Wait until ${isoTime(until)}, or ${share === undefined ? "" : `have the operator give it another share ${byUnblock(card)} or `}${raise("usd_per_day")}`,
    publicAdvice: ({ until }) => waitOrAsk(until, "let it spend more"),
    remedies: ({ share }) => (share === undefined ? [] : [{ name: "unblock" }]),
    endsByItself: true,
  },
  budget_in_use: {
    detail: ({ limit }) =>
      `What is left of the board's budget of ${dollars(limit)} in 24 hours is given to runs under way.`,
    advice: () => "Nothing needs doing: it gets what they leave.",
    endsByItself: true,
    quiet: true,
  },
  card_budget: {
    detail({ limit, spent, isEstimated, isRenewed }) {
      const cost = `${costInWords(spent, { estimated_runs: Number(isEstimated) })}${isRenewed ? " since that was renewed" : ""}`;
      return spent < limit
        ? `Its last run stopped at the card's budget of ${dollars(limit)}. Its runs have reported ${cost}.`
        : `It has reached its budget of ${dollars(limit)}: its runs have cost ${cost}.`;
    },
    advice: ({ limit }, card) =>
      `The board's operator can give it ${dollars(limit)} more ${byUnblock(card)}, or ${raise("usd_per_card")}`,
    publicAdvice: () => askOperator("let it spend more"),
    remedies: () => [{ name: "unblock" }, { name: "complete" }, { name: "archive" }],
  },
  open_pr_limit: {
    detail: ({ repo, limit }) => `${repo} has its limit of ${plural(limit, "pull request")} open or under way.`,
    advice: () => `Merge or close one, or ${raise("open_prs_per_repo")}`,
    publicAdvice: () => `Merge or close one, or ${ASK_OPERATOR} to raise the limit.`,
    inLine: true,
  },
};

export const holdSpec = (hold: Hold): HoldSpec<Hold> => HOLDS[hold.reason];

export function adviceOn(card: Card, hold: Hold, isPublic = false): string {
  const { advice, publicAdvice } = holdSpec(hold);
  return ((isPublic && publicAdvice) || advice)?.(hold, card) ?? "";
}

/** A card's share of the day comes back by itself, but only after hours in which the board has money. */
export const wantsPerson = (hold: Hold): boolean => !holdSpec(hold).endsByItself || "share" in hold;

/** It is over in a moment, and concerns nobody. */
export const isBrief = (hold: Hold): boolean => holdSpec(hold).quiet === true && holdSpec(hold).endsByItself === true;

/** What callers know a hold by. For a block that is its kind, which is free text. */
export const reasonOf = (hold: Hold): string => (hold.reason === "block" ? hold.kind : hold.reason);

export const endOf = (hold: Hold): number | null => ("until" in hold ? hold.until : null);

/** The kinds of a block that names none: the operator's, and a comment's, which has had its answer. */
export const UNNAMED_KINDS = { operator: "manual", person: "commanded" } as const;

/** The kinds of block that the board itself gives, and their causes. */
export const OWN_KINDS = {
  [UNNAMED_KINDS.operator]: "The operator blocked it.",
  [UNNAMED_KINDS.person]: "A writer blocked it.",
  workflow: "A workflow blocked it.",
  needs_input: "An agent has a question. Any reply of a writer answers it.",
  no_changes: "The author changed nothing, or a stacked card's base has all of its change already.",
  push_refused: "GitHub rejected the push. The work is kept.",
  restack_refused:
    "Its commits could not be replayed on a new base, or its pull request moved there. If GitHub refuses again after `unblock`, the board opens a replacement.",
  merged_aside:
    "It was merged into a lower card's branch that was merged before, or never will be, or it was force-pushed out of that. If it goes on, it opens a new pull request.",
  run_failed: "Three runs failed in a row.",
};

/** Other rules act on these, so a block must not pass for one. */
export const RESERVED_REASONS: readonly string[] = Object.keys(HOLDS).filter((reason) => reason !== "block");

const KNOWN_REASONS: readonly string[] = [...RESERVED_REASONS, ...Object.keys(OWN_KINDS)];

/** For metrics and workflows, which get only the board's own words. */
export const publicReason = (hold: Hold): string => (KNOWN_REASONS.includes(reasonOf(hold)) ? reasonOf(hold) : "other");

/** What an agent asked, if that is why the card is blocked. */
export const questionIn = (hold: Hold | null): string | null =>
  hold?.reason === "block" && hold.kind === "needs_input" ? hold.text : null;
