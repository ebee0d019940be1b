import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { RAW } from "../commands/command.js";
import { blobAt } from "../history/history.js";
import type { Mirror } from "./mirror.js";

/** A file's text at a commit. Null if the commit has no such plain file. */
export async function readFileAt({ git }: Mirror, commit: string, path: string): Promise<string | null> {
  const blob = await blobAt(git, commit, path);
  return blob
    ? legacyHookDecode(Buffer.from((await git.attempt(["cat-file", "blob", blob], RAW)).stdout, RAW.encoding))
    : null;
}
