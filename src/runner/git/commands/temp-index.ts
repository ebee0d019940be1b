import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { remove } from "../../tools/files.js";
import type { Git } from "./command.js";

/** Lends a git with an empty index of its own, in `folder`. */
export async function withTempIndex<T>(git: Git, folder: string, use: (git: Git) => Promise<T>): Promise<T> {
  const index = join(folder, `index-${randomUUID()}`);
  try {
    return await use(git.with({ GIT_INDEX_FILE: index }));
  } finally {
    await remove(index);
  }
}
