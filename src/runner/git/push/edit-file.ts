import type { PushOutcome } from "../../../core/model/runs.js";
import type { Branch, FileEdit } from "../../ports/runner.js";
import { withTempIndex } from "../commands/temp-index.js";
import { commitTree, mergeBase } from "../history/history.js";
import { mergeTrees } from "../mirror/merge.js";
import type { Mirror } from "../mirror/mirror.js";
import type { Mirrors } from "../mirror/mirrors.js";
import { readFileAt } from "../mirror/read-file.js";
import { pushWork } from "./push.js";

class Undecodable extends Error {}

async function withFile({ git, path: folder }: Mirror, tree: string, path: string, input: string): Promise<string> {
  if (input.includes("\ufffd"))
    throw new Undecodable(`${path} is not in UTF-8, and an edit would spoil it. Save it as UTF-8.`);
  const blob = await git.run(["hash-object", "-w", "--stdin"], { input });
  return withTempIndex(git, folder, async (indexed) => {
    await indexed.run(["read-tree", tree]);
    await indexed.run(["update-index", "--add", "--replace", "--cacheinfo", "100644", blob, path]);
    return indexed.run(["write-tree"]);
  });
}

/** Merges the base in if it has changed the file. A conflict in another file is left to whoever made it. */
async function upToDate(mirror: Mirror, head: string, base: string, { path, merge }: FileEdit): Promise<string> {
  const { git } = mirror;
  const read = (commit: string): Promise<string | null> => readFileAt(mirror, commit, path);
  const fork = await mergeBase(git, head, base);
  const texts = { fork: fork && (await read(fork)), base: await read(base), branch: await read(head) };
  if (texts.fork === texts.base) return head;
  const { tree, conflicts } = await mergeTrees(git, head, base);
  if ([...conflicts.keys()].some((each) => each !== path)) return head;
  const text = merge({ ...texts, joined: conflicts.size === 0 ? await read(tree) : null });
  return commitTree(git, await withFile(mirror, tree, path, text), [head, base], "Merge the base branch");
}

/** Commits a change of one file on the branch, which starts from its base if it is new. Null if there is no such branch then. */
export const editFile = (mirrors: Mirrors, branch: Branch, edit: FileEdit): Promise<PushOutcome | null> =>
  commitEdit(mirrors, branch, edit).catch((error: unknown) => {
    if (error instanceof Undecodable) return { kind: "refused", reason: error.message };
    throw error;
  });

async function commitEdit(mirrors: Mirrors, branch: Branch, edit: FileEdit): Promise<PushOutcome | null> {
  const { path, message, change } = edit;
  const mirror = await mirrors.open(branch);
  const { base, head } = await mirror.fetch();
  const parent = head === null ? base : await upToDate(mirror, head, base, edit);
  const text = change(await readFileAt(mirror, parent, path));
  if (text === null && head === null) return null;
  if (text === null && parent === head) return { kind: "pushed", head };
  const commit =
    text === null
      ? parent
      : await commitTree(mirror.git, await withFile(mirror, parent, path, text), [parent], message);
  return pushWork(mirrors, branch, { commit, onto: head, base, changed: true });
}
