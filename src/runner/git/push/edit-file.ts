import type { PushOutcome } from "../../../core/model/runs.js";
import type { Branch, FileEdit } from "../../ports/runner.js";
import { withTempIndex } from "../commands/temp-index.js";
import { commitTree, treeOf } from "../history/history.js";
import type { Mirrors } from "../mirror/mirrors.js";
import { readFileAt } from "../mirror/read-file.js";
import { pushWork } from "./push.js";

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
