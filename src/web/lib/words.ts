import { capitalized, duration } from "../../core/text/plain.js";
import type { HoldView } from "../../core/views/cards.js";

const DAY_SECONDS = 86_400;

export const count = (amount: number): string => amount.toLocaleString("en-US");

/** `needs_input` as "Needs input". */
export const label = (name: string): string => capitalized(name.replaceAll("_", " ").replace(/\bpr\b/, "PR"));

export const columnName = (column: string): string => (column === "landing" ? "Waiting on GitHub" : label(column));

export const localTime = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function span(seconds: number): string {
  if (seconds < 1) return "<1 s";
  return seconds < 2 * DAY_SECONDS
    ? duration(seconds).replace(".0 ", " ")
    : `${Math.round(seconds / DAY_SECONDS)} days`;
}

export const secondsBetween = (from: string, to: string | null): number =>
  ((to === null ? Date.now() : Date.parse(to)) - Date.parse(from)) / 1000;

export function ago(time: string): string {
  const seconds = secondsBetween(time, null);
  return seconds < 100 ? "just now" : `${span(seconds).replace(/\.\d h/, " h")} ago`;
}

/** The board words a hold's end as an ISO time. */
export function inLocalTime(text: string, hold: HoldView | null): string {
  return hold?.until ? text.replaceAll(hold.until, localTime(hold.until)) : text;
}

/** Reasons whose name adds nothing to their detail. */
const SELF_EVIDENT = ["manual", "commanded", "moved", "paused", "scheduled", "waiting_for_parents"];

export const isQuestion = ({ hold }: { hold: HoldView | null }): boolean => hold?.reason === "needs_input";

export function holdName(hold: HoldView): string | null {
  if (isQuestion({ hold })) return "Question";
  return SELF_EVIDENT.includes(hold.reason) ? null : label(hold.reason);
}

/** A local repository goes by the end of its path. */
export const placeName = (path: string): string => path.split(/[/\\]/).filter(Boolean).slice(-2).join("/");
