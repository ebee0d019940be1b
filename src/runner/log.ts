import { closeSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const logPathOf = (home: string, runId: number): string => join(home, "logs", `${runId}.log`);

/** A run's output. The start goes to disk as it comes; the end waits in a ring until `close`. */
export class RunLog {
  private readonly file: number;
  private ring: Buffer | null = null;
  private size = 0;
  private failure: unknown = null;

  constructor(
    path: string,
    private readonly endBytes: number,
  ) {
    mkdirSync(dirname(path), { recursive: true });
    this.file = openSync(path, "a", 0o600);
  }

  /** Never throws, since it is called from stream events: `close` reports a full disk. */
  write(chunk: Buffer): void {
    const start = chunk.subarray(0, Math.max(this.endBytes - this.size, 0));
    this.append(start);
    this.size += start.length;
    for (let from = start.length; from < chunk.length; ) {
      this.ring ??= Buffer.alloc(this.endBytes);
      const copied = chunk.copy(this.ring, this.size % this.endBytes, from);
      from += copied;
      this.size += copied;
    }
  }

  close(): void {
    if (this.ring) {
      const leftOut = this.size - 2 * this.endBytes;
      const seam = this.size % this.endBytes;
      if (leftOut > 0) this.append(`\n[${leftOut} bytes left out]\n`);
      if (leftOut >= 0) this.append(this.ring.subarray(seam));
      this.append(this.ring.subarray(0, seam));
    }
    closeSync(this.file);
    if (this.failure) throw this.failure;
  }

  private append(data: Buffer | string): void {
    try {
      writeFileSync(this.file, data);
    } catch (error) {
      this.failure ??= error;
    }
  }
}
