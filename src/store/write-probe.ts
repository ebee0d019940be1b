import type { Database } from "better-sqlite3";
import { isStorageFault, messageOf } from "../core/tools/errors.js";

/** A disk that has just refused a real write often has room for a tiny one. */
const BYTES_AFTER_FAULT = 256 * 1024;

/** Finds out whether the board can be written, by writing to it. */
export class WriteProbe {
  #suspect = false;

  constructor(private readonly db: Database) {}

  note(error: unknown): void {
    this.#suspect ||= isStorageFault(error);
  }

  fault(): string | null {
    try {
      const write = this.db.prepare("REPLACE INTO probe VALUES (1, randomblob(?))");
      if (this.#suspect) write.run(BYTES_AFTER_FAULT);
      write.run(8);
      this.#suspect = false;
      return null;
    } catch (error) {
      this.note(error);
      return messageOf(error);
    }
  }
}
