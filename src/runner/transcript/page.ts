/** A transcript is read from any offset of its log, with no state, a bounded part at a time. */

import { addEntry, type Entry, isCall, type TranscriptPart } from "../../core/text/transcript.js";
import { MB, megabytes } from "../../core/tools/limits.js";
import type { StoredLog } from "../log/log.js";
import { entriesOfLine } from "./entries.js";

const PAGE_BYTES = 256 * 1024;
const PAGE_LINES = 2000;
const LONGEST_LINE = 2 * MB;
const NEWLINE = 10;

const notice = (text: string): Entry[] => [{ kind: "notice", text }];

/** The entries of the lines that begin in one page, and where the next line begins. */
function entriesIn(bytes: Buffer, first: number, isAll: boolean): { entries: Entry[]; used: number } {
  const entries: Entry[] = [];
  let used = first;
  for (let lines = 0; lines < PAGE_LINES && used < Math.min(bytes.length, PAGE_BYTES); lines++) {
    const end = bytes.indexOf(NEWLINE, used);
    if (end < 0 && !isAll) break;
    const line = bytes.toString("utf8", used, end < 0 ? bytes.length : end).replace(/\r$/, "");
    // An update stays one, since its call may be on an earlier page.
    for (const entry of entriesOfLine(line)) isCall(entry) ? entries.push(entry) : addEntry(entries, entry);
    used = end < 0 ? bytes.length : end + 1;
  }
  return { entries, used };
}

/** The lines that begin at `from` or later. While the run is `live`, an unfinished line waits for its end. */
export async function transcriptAt(
  log: StoredLog,
  from: number,
  live: boolean,
  length = PAGE_BYTES,
): Promise<TranscriptPart> {
  const part = (entries: Entry[], next: number, more = next < log.size): TranscriptPart => ({
    entries,
    from,
    next,
    more,
  });
  if (from >= log.size) return part([], from);
  // The byte before says whether a line begins there.
  const start = Math.max(from - 1, 0);
  const { from: found, bytes } = await log.read(start, length);
  if (found > start)
    return part(notice(`[${found - start} bytes left out: a log keeps its start and its end]`), found + 1);

  const end = start + bytes.length;
  const first = from === 0 ? 0 : bytes.indexOf(NEWLINE) + 1 || bytes.length;
  const { entries, used } = entriesIn(bytes, first, !live && end === log.size);
  const next = start + used;
  if (next > from)
    return part(entries, next, next < log.size && (end < log.size || !live || bytes.includes(NEWLINE, used)));
  if (end === log.size) return part([], from, false);
  // The line runs into what was dropped.
  if (bytes.length < length) return part([], end + 1);
  if (length < LONGEST_LINE) return transcriptAt(log, from, live, LONGEST_LINE);
  return part(notice(`[a line of over ${megabytes(LONGEST_LINE)} left out; the raw log has it]`), end);
}
