/**
 * A run's output is one stream of bytes, of which the start and the latest end are on disk. The start is the log's own
 * file. The end is in a folder beside it, in parts that are named by their offset, so an offset never changes its meaning.
 */

import { closeSync, existsSync, fstatSync, mkdirSync, openSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { open, readdir, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { remove, unlessMissing } from "../tools/files.js";

const END_PARTS = 4;
const NEWLINE = 10;

export const logPathOf = (home: string, runId: number): string => join(home, "logs", `${runId}.log`);

const endFolderOf = (path: string): string => `${path}.end`;

const offsetsIn = (names: string[]): number[] =>
  names
    .filter((name) => /^\d+$/.test(name))
    .map(Number)
    .sort((one, other) => one - other);

const pathOfPart = (path: string, offset: number): string =>
  offset === 0 ? path : join(endFolderOf(path), String(offset));

/** A run's pictures are kept beside its log, and for as long. */
export const picturesBeside = (logPath: string): string => `${logPath}.pictures`;

export async function removeLog(path: string): Promise<void> {
  await remove(picturesBeside(path));
  await remove(endFolderOf(path));
  await remove(path);
}

/** Adds to a log, and drops the oldest part of its end when that would pass `endBytes`. */
export class RunLog {
  /** The size of the whole stream. */
  size: number;
  private readonly offsets: number[];
  private file: number;
  private isInLine = false;
  private failure: unknown = null;

  constructor(
    private readonly path: string,
    private readonly endBytes: number,
  ) {
    mkdirSync(dirname(path), { recursive: true });
    this.offsets = existsSync(endFolderOf(path)) ? offsetsIn(readdirSync(endFolderOf(path))) : [];
    const offset = this.offsets.at(-1) ?? 0;
    this.file = openSync(pathOfPart(path, offset), "a", 0o600);
    this.size = offset + fstatSync(this.file).size;
  }

  /** Writing never throws, since stream events call it: `close` reports a full disk. */
  write(chunk: Buffer): void {
    try {
      for (let from = 0; from < chunk.length; ) {
        if (this.room <= 0) this.beginPart(this.size);
        const piece = chunk.subarray(from, from + this.room);
        writeFileSync(this.file, piece);
        this.size += piece.length;
        from += piece.length;
      }
    } catch (error) {
      this.failure ??= error;
    }
    if (chunk.length > 0) this.isInLine = chunk.at(-1) !== NEWLINE;
  }

  /** Ends an open line, so that what follows does not run on from another stream's unfinished line. */
  endLine(): void {
    if (this.isInLine) this.write(Buffer.from("\n"));
  }

  /**
   * Skips ahead in a copy of a log that has dropped what lies before `offset`. A log's start is never dropped, so it
   * has no gap.
   */
  skipTo(offset: number): void {
    if (offset > this.size && this.size >= this.endBytes) this.beginPart(offset);
  }

  close(): void {
    closeSync(this.file);
    if (this.failure) throw this.failure;
  }

  private get room(): number {
    const offset = this.offsets.at(-1);
    return (offset === undefined ? this.endBytes : offset + Math.ceil(this.endBytes / END_PARTS)) - this.size;
  }

  private beginPart(offset: number): void {
    mkdirSync(endFolderOf(this.path), { recursive: true, mode: 0o700 });
    const file = openSync(pathOfPart(this.path, offset), "a", 0o600);
    closeSync(this.file);
    [this.file, this.size] = [file, offset];
    this.offsets.push(offset);
    for (const old of this.offsets.splice(0, this.offsets.length - END_PARTS))
      rmSync(pathOfPart(this.path, old), { force: true });
  }
}

interface LogBytes {
  /** The offset of `bytes`. It is past the one that was asked for if that has been dropped. */
  from: number;
  bytes: Buffer;
}

/** A log as it stood at one moment. One that is not there yet, or no longer, is empty. */
export class StoredLog {
  private constructor(private readonly parts: { path: string; from: number; to: number }[]) {}

  static async at(path: string): Promise<StoredLog> {
    // The parts are listed first, so that each but the last is complete when it is measured.
    const offsets = [0, ...offsetsIn((await unlessMissing(readdir(endFolderOf(path)))) ?? [])];
    const parts = offsets.map(async (from) => {
      const size = (await unlessMissing(stat(pathOfPart(path, from))))?.size;
      return size ? [{ path: pathOfPart(path, from), from, to: from + size }] : [];
    });
    return new StoredLog((await Promise.all(parts)).flat());
  }

  get size(): number {
    return this.parts.at(-1)?.to ?? 0;
  }

  /** Up to `length` bytes, with no gap in them. */
  async read(wanted: number, length: number): Promise<LogBytes> {
    let from = wanted;
    let filled = 0;
    const buffer = Buffer.alloc(Math.max(Math.min(length, this.size - wanted), 0));
    for (const part of this.parts.filter(({ to }) => to > wanted)) {
      if (filled === 0) from = Math.max(from, part.from);
      if (filled === buffer.length || part.from > from + filled) break;
      const file = await unlessMissing(open(part.path));
      if (!file) continue;
      try {
        const room = Math.min(buffer.length - filled, part.to - from - filled);
        filled += (await file.read(buffer, filled, room, from + filled - part.from)).bytesRead;
      } finally {
        await file.close();
      }
    }
    return { from, bytes: buffer.subarray(0, filled) };
  }
}
