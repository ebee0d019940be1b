import { createHash, randomUUID } from "node:crypto";
import { closeSync, existsSync, fsync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { Refusal } from "../commands/remote.js";
import type { Pointer } from "./pointers.js";

/** The LFS objects of a git directory, laid out as git-lfs has them. */
export class LfsStore {
  readonly folder: string;

  constructor(gitDir: string) {
    this.folder = join(gitDir, "lfs");
  }

  pathOf({ oid }: Pointer): string {
    return join(this.folder, "objects", oid.slice(0, 2), oid.slice(2, 4), oid);
  }

  has(pointer: Pointer): boolean {
    return existsSync(this.pathOf(pointer));
  }

  /** Keeps what `produce` writes, whole or not at all, and only if it is what was `expected`. */
  async add(produce: (write: (chunk: Uint8Array) => void) => Promise<unknown>, expected?: Pointer): Promise<Pointer> {
    const draft = join(this.folder, "tmp", randomUUID());
    mkdirSync(dirname(draft), { recursive: true });
    const file = openSync(draft, "wx");
    const hash = createHash("sha256");
    let size = 0;
    // The writer may be called from a stream's event, where it must not throw.
    let failure: unknown = null;
    try {
      await produce((chunk) => {
        hash.update(chunk);
        size += chunk.length;
        try {
          if (size <= (expected?.size ?? size)) writeFileSync(file, chunk);
        } catch (error) {
          failure ??= error;
        }
      });
      if (failure) throw failure;
      const pointer = { oid: hash.digest("hex"), size };
      if (expected && (expected.oid !== pointer.oid || expected.size !== size)) {
        throw new Refusal(`The LFS object ${expected.oid} does not match its pointer.`);
      }
      await promisify(fsync)(file);
      mkdirSync(dirname(this.pathOf(pointer)), { recursive: true });
      renameSync(draft, this.pathOf(pointer));
      return pointer;
    } finally {
      closeSync(file);
      rmSync(draft, { force: true });
    }
  }
}
