import { LIMITS } from "../../core/tools/limits.js";

export interface Sink {
  write(chunk: Buffer): void;
  end(): void;
}

/** Keeps the end of a stream. */
export class Tail {
  #chunks: Buffer[] = [];
  #size = 0;
  #written = 0;

  constructor(private readonly bytes: number) {}

  write(chunk: Buffer): void {
    this.#chunks.push(chunk);
    this.#size += chunk.length;
    this.#written += chunk.length;
    if (this.#size <= 2 * this.bytes) return;
    this.#chunks = [Buffer.concat(this.#chunks).subarray(-this.bytes)];
    this.#size = this.bytes;
  }

  get text(): string {
    return Buffer.concat(this.#chunks).subarray(-this.bytes).toString();
  }

  /** The lines that are kept, less the first if that has lost its start. */
  get wholeLines(): string {
    return this.#written > this.bytes ? this.text.replace(/^.*/, "") : this.text;
  }
}

/** Splits a stream into lines. Unlike readline, it does not let one endless line fill the memory: such a line is dropped. */
export function splitLines(onLine: (line: string) => void, onDropped: (bytes: number) => void): Sink {
  let parts: Buffer[] = [];
  let size = 0;
  const add = (part: Buffer): void => {
    size += part.length;
    if (size <= LIMITS.logEndBytes) parts.push(part);
  };
  const emit = (): void => {
    if (size <= LIMITS.logEndBytes) onLine(Buffer.concat(parts).toString().replace(/\r$/, ""));
    else onDropped(size);
    parts = [];
    size = 0;
  };
  return {
    write(chunk) {
      let from = 0;
      for (let end = chunk.indexOf("\n"); end >= 0; end = chunk.indexOf("\n", from)) {
        add(chunk.subarray(from, end));
        emit();
        from = end + 1;
      }
      add(chunk.subarray(from));
    },
    end() {
      if (size > 0) emit();
    },
  };
}
