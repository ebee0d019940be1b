import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { LogChunk, LogPlace } from "../api/services.js";
import type { TranscriptPart } from "../core/text/transcript.js";
import { logPathOf, picturesBeside, StoredLog } from "../runner/log/log.js";
import { unlessMissing } from "../runner/tools/files.js";
import { transcriptAt } from "../runner/transcript/page.js";

const CHUNK_BYTES = 256 * 1024;

const continuesCharacter = (byte: number): boolean => byte >> 6 === 0b10;

/** How many bytes at the start are the rest of a UTF-8 character that began before them. */
function leftoverBytes(bytes: Buffer): number {
  const head = [...bytes.subarray(0, 3)];
  const first = head.findIndex((byte) => !continuesCharacter(byte));
  return first < 0 ? head.length : first;
}

/** How many bytes at the end are the start of a UTF-8 character that goes on past them. */
function unfinishedBytes(bytes: Buffer): number {
  const tail = [...bytes.subarray(-3)].reverse();
  const lead = tail.findIndex((byte) => !continuesCharacter(byte));
  const leadingOnes = Math.clz32(~((tail[lead] ?? 0) << 24));
  return leadingOnes > lead + 1 ? lead + 1 : 0;
}

const startIn = ({ size }: StoredLog, { from, tail = size }: LogPlace): number => Math.max(from, size - tail);

/** Secrets were taken out before the log was written, so no cut can show a part of one. */
export async function readLog(home: string, place: LogPlace): Promise<LogChunk> {
  const log = await StoredLog.at(logPathOf(home, place.run));
  const from = startIn(log, place);
  const { from: found, bytes } = await log.read(from, CHUNK_BYTES);
  if (found > from) return { text: `\n[${found - from} bytes left out]\n`, from, next: found, more: true };
  const more = from + bytes.length < log.size;
  // A character that runs into what was dropped has no rest to wait for.
  const goesOn = more ? bytes.length === CHUNK_BYTES : place.live;
  const start = from > place.from ? leftoverBytes(bytes) : 0;
  const end = bytes.length - (goesOn ? unfinishedBytes(bytes) : 0);
  return { text: bytes.toString("utf8", start, end), from: from + start, next: from + end, more };
}

export async function readTranscript(home: string, place: LogPlace): Promise<TranscriptPart> {
  const log = await StoredLog.at(logPathOf(home, place.run));
  return transcriptAt(log, startIn(log, place), place.live);
}

export const readPicture = (home: string, runId: number, number: number): Promise<Uint8Array<ArrayBuffer> | null> =>
  unlessMissing(readFile(join(picturesBeside(logPathOf(home, runId)), String(number))));
