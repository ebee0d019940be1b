import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { LogChunk, LogPlace, TranscriptPlace } from "../api/services.js";
import type { TranscriptPart } from "../core/text/transcript.js";
import { logPathOf, picturesBeside, StoredLog } from "../runner/log/log.js";
import { unlessMissing } from "../runner/tools/files.js";
import { transcriptAt } from "../runner/transcript/page.js";

const CHUNK_BYTES = 256 * 1024;

/** How many bytes at the end are the start of a UTF-8 character that goes on past them. */
function unfinishedBytes(bytes: Buffer): number {
  const tail = [...bytes.subarray(-3)].reverse();
  const lead = tail.findIndex((byte) => byte >> 6 !== 0b10);
  const leadingOnes = Math.clz32(~((tail[lead] ?? 0) << 24));
  return leadingOnes > lead + 1 ? lead + 1 : 0;
}

export async function readLog(home: string, { run, from, live }: LogPlace): Promise<LogChunk> {
  const log = await StoredLog.at(logPathOf(home, run));
  const { from: found, bytes } = await log.read(from, CHUNK_BYTES);
  if (found > from) return { text: `\n[${found - from} bytes left out]\n`, next: found, more: true };
  const more = from + bytes.length < log.size;
  // A character that runs into what was dropped has no rest to wait for.
  const goesOn = more ? bytes.length === CHUNK_BYTES : live;
  const end = bytes.length - (goesOn ? unfinishedBytes(bytes) : 0);
  return { text: bytes.toString("utf8", 0, end), next: from + end, more };
}

export async function readTranscript(
  home: string,
  { run, from, tail, live }: TranscriptPlace,
): Promise<TranscriptPart> {
  const log = await StoredLog.at(logPathOf(home, run));
  return transcriptAt(log, Math.max(from, log.size - (tail ?? log.size)), live);
}

export const readPicture = (home: string, runId: number, number: number): Promise<Uint8Array<ArrayBuffer> | null> =>
  unlessMissing(readFile(join(picturesBeside(logPathOf(home, runId)), String(number))));
