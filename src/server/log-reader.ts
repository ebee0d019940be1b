import { open } from "node:fs/promises";
import type { LogChunk, LogPlace } from "../api/services.js";
import { unlessMissing } from "../runner/files.js";
import { logPathOf } from "../runner/log.js";

const CHUNK_BYTES = 256 * 1024;

/** How many bytes at the end are the start of a UTF-8 character that goes on past them. */
function unfinishedBytes(bytes: Buffer): number {
  const tail = [...bytes.subarray(-3)].reverse();
  const lead = tail.findIndex((byte) => byte >> 6 !== 0b10);
  const leadingOnes = Math.clz32(~((tail[lead] ?? 0) << 24));
  return leadingOnes > lead + 1 ? lead + 1 : 0;
}

/** A log that is not there yet, or no longer, reads as empty. */
export async function readLog(home: string, { run, from, live }: LogPlace): Promise<LogChunk> {
  const file = await unlessMissing(open(logPathOf(home, run)));
  if (!file) return { text: "", next: from, more: false };
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(CHUNK_BYTES + 1), { position: from });
    const more = bytesRead > CHUNK_BYTES;
    const bytes = buffer.subarray(0, Math.min(bytesRead, CHUNK_BYTES));
    const end = bytes.length - (more || live ? unfinishedBytes(bytes) : 0);
    return { text: bytes.toString("utf8", 0, end), next: from + end, more };
  } finally {
    await file.close();
  }
}
