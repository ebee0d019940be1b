/** The record that a program keeps of a conversation, in its home, where the agent may put a link or a pipe at any point. */

import { constants } from "node:fs";
import { open, readdir, realpath } from "node:fs/promises";
import { join } from "node:path";
import { MB } from "../../../core/tools/limits.js";
import { isWithin } from "../../sandbox/view.js";
import { parseOrNull } from "../../tools/json.js";
import { splitLines } from "../../tools/lines.js";

interface Records {
  folder: string;
  /** How many levels of folders are below the records' folder. */
  depth: number;
  /** How a conversation's file name ends. */
  ending(conversation: string): string;
}

export const CODEX_RECORDS: Records = { folder: ".codex/sessions", depth: 3, ending: (id) => `${id}.jsonl` };
export const GEMINI_RECORDS: Records = { folder: ".gemini/tmp", depth: 2, ending: (id) => `-${id.slice(0, 8)}.jsonl` };

const MOST_BYTES = 64 * MB;

async function find(folder: string, ending: string, depth: number): Promise<string | null> {
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isFile() && entry.name.endsWith(ending)) return path;
    const found = depth > 0 && entry.isDirectory() && (await find(path, ending, depth - 1));
    if (found) return found;
  }
  return null;
}

async function readEnd(home: string, path: string, bytes: number, onLine: (line: string) => void): Promise<void> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  try {
    const opened = await realpath(process.platform === "linux" ? `/proc/self/fd/${file.fd}` : path);
    const entry = await file.stat();
    if (!entry.isFile() || !isWithin(opened, await realpath(home))) return;
    const lines = splitLines(onLine, () => {});
    const range = { start: Math.max(0, entry.size - bytes), end: entry.size, autoClose: false };
    for await (const chunk of file.createReadStream(range)) lines.write(chunk);
    lines.end();
  } finally {
    await file.close();
  }
}

/**
 * The entries in the record's last `bytes` that have `word` as a key or a value. Most of the others hold tools' output,
 * and are not parsed. A record that is missing or cannot be read has none.
 */
export async function entriesWith(
  home: string,
  { folder, depth, ending }: Records,
  conversation: string | null,
  word: string,
  bytes = MOST_BYTES,
): Promise<unknown[]> {
  if (conversation === null) return [];
  const entries: unknown[] = [];
  function keep(line: string): void {
    if (line.includes(`"${word}"`)) entries.push(parseOrNull(line));
  }
  await find(join(home, folder), ending(conversation), depth)
    .then((path) => (path === null ? undefined : readEnd(home, path, bytes, keep)))
    .catch(() => {});
  return entries;
}
