import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { PushOutcome } from "../../core/model.js";
import { remove } from "../files.js";
import type { Branch, FileEdit } from "../runner.js";
import { RAW } from "./command.js";
import { blobAt, commitTree, treeOf } from "./history.js";
import type { Mirror } from "./mirror.js";
import type { Mirrors } from "./mirrors.js";
import { pushWork } from "./push.js";

/** Null if the commit has no such plain file. */
export async function readFileAt({ git }: Mirror, commit: string, path: string): Promise<string | null> {
  const blob = await blobAt(git, commit, path);
  return blob
    ? legacyHookDecode(Buffer.from((await git.attempt(["cat-file", "blob", blob], RAW)).stdout, RAW.encoding))
    : null;
}

/** Commits a change of one file on the branch, which starts from its base if it is new. Null if there is no such branch then. */
export async function editFile(
  mirrors: Mirrors,
  branch: Branch,
  { path, message, change }: FileEdit,
): Promise<PushOutcome | null> {
  const mirror = await mirrors.open(branch);
  const { git } = mirror;
  const { base, head } = await mirror.fetch();
  const parent = head ?? base;
  const input = change(await readFileAt(mirror, parent, path));
  if (input === null) return head === null ? null : { kind: "pushed", head };
  const blob = await git.run(["hash-object", "-w", "--stdin"], { input });
  const index = join(mirror.path, `index-${randomUUID()}`);
  try {
    const indexed = git.with({ GIT_INDEX_FILE: index });
    await indexed.run(["read-tree", await treeOf(git, parent)]);
    await indexed.run(["update-index", "--add", "--replace", "--cacheinfo", "100644", blob, path]);
    const commit = await commitTree(git, await indexed.run(["write-tree"]), [parent], message);
    return await pushWork(mirrors, branch, { commit, onto: head, base, changed: true });
  } finally {
    await remove(index);
  }
}
