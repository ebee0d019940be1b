import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { PushOutcome } from "../../core/model/runs.js";
import type { Branch, FileEdit } from "../runner.js";
import { RAW } from "./command.js";
import { blobAt, commitTree, treeOf } from "./history.js";
import type { Mirror } from "./mirror.js";
import type { Mirrors } from "./mirrors.js";
import { pushWork } from "./push.js";
import { withTempIndex } from "./temp-index.js";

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
  const tree = await withTempIndex(git, mirror.path, async (indexed) => {
    await indexed.run(["read-tree", await treeOf(git, parent)]);
    await indexed.run(["update-index", "--add", "--replace", "--cacheinfo", "100644", blob, path]);
    return indexed.run(["write-tree"]);
  });
  const commit = await commitTree(git, tree, [parent], message);
  return pushWork(mirrors, branch, { commit, onto: head, base, changed: true });
}
