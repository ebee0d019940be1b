/** Reads a run's transcript as it grows, and holds a bounded part of it. */
import type { TranscriptPage } from "../../api/transcript.js";
import { addEntry, type Entry, isCall, type Todo } from "../../core/text/transcript.js";
import { call, queryString } from "../lib/api.js";
import { type Step, usePolled } from "./poll.js";

const TAIL_BYTES = 1024 * 1024;
const KEPT_ENTRIES = 300;
const KEPT_CHARACTERS = 100_000;

interface Followed {
  entries: Entry[];
  /** How many entries were dropped before them, so that each keeps its number. */
  dropped: number;
  /** The latest to-do list, which outlives its entry. */
  todos?: Todo[];
  /** Whether it lacks what came before. */
  isCut: boolean;
  /** When reading forward, where the next stretch starts. */
  later?: number;
  /** The offset to read on from. */
  next: number;
  isWhole: boolean;
  /** The offset after the last page that had anything to show. */
  received: number;
  fault?: string;
}

const NOTHING: Followed = { entries: [], dropped: 0, isCut: false, next: 0, isWhole: false, received: 0 };

const isLong = (entry: Entry): boolean => !isCall(entry) && entry.text.length > KEPT_CHARACTERS;

function withPage(before: Followed, page: TranscriptPage): Followed {
  const entries = [...before.entries];
  let { todos } = before;
  for (const entry of page.entries) {
    const whole = addEntry(entries, entry);
    if (isCall(whole) && whole.todos && whole.state === "done") todos = whole.todos;
  }
  const received = page.entries.length > 0 ? page.next : before.received;
  return { ...before, entries, todos, received, next: page.next, isWhole: !page.more && !page.live, fault: undefined };
}

function latestOf(followed: Followed): Followed {
  const { entries, dropped, isCut } = followed;
  const extra = Math.max(entries.length - KEPT_ENTRIES, 0);
  const kept = entries
    .slice(extra)
    .map((entry) => (!isCall(entry) && isLong(entry) ? { ...entry, text: entry.text.slice(-KEPT_CHARACTERS) } : entry));
  return { ...followed, entries: kept, dropped: dropped + extra, isCut: isCut || extra > 0 || entries.some(isLong) };
}

/** With no `start` it keeps to the end. With one, it reads one stretch forward from that offset. */
export function useTranscript(card: number, run: number, start?: number): Followed {
  async function readOn(before: Followed): Promise<Step<Followed>> {
    const query = queryString({ run, from: before.next, tail: start === undefined ? TAIL_BYTES : "" });
    const page = await call<TranscriptPage>("GET", `/api/v1/cards/${card}/transcript${query}`);
    const kept =
      page.from > before.next
        ? { ...before, entries: [], dropped: before.dropped + KEPT_ENTRIES, isCut: true }
        : before;
    const followed = withPage(kept, page);
    if (start === undefined) return [latestOf(followed), page.more];
    const isFull = page.more && (followed.entries.length >= KEPT_ENTRIES || page.next - start >= TAIL_BYTES);
    return [isFull ? { ...followed, later: page.next, isWhole: true } : followed, page.more];
  }
  return usePolled({ ...NOTHING, next: start ?? 0 }, readOn, [card, run, start]);
}
