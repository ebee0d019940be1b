import { fields, RAW } from "../commands/command.js";
import { withTempIndex } from "../commands/temp-index.js";
import { withPathsFrom } from "../history/trees.js";
import type { Mirror } from "../mirror/mirror.js";
import { type Start, startAt } from "./start.js";

/** What agent programs read as orders, hooks or settings, at any depth and in any letter case. */
const AGENT_FILES =
  /(?:^|\/)(?:(?:agents|claude|gemini|context)(?:\.\w+)?\.md$|opencode\.jsonc?$|\.mcp\.json$|\.env$|\.(?:agents|claude|codex|cursor|gemini|opencode)(?:\/|$)|\.github\/copilot-instructions\.md$)/i;

/** A stranger's commit, with the files that configure agents as the base has them. */
export async function startWithBaseConfiguration({ git, path }: Mirror, head: string, base: string): Promise<Start> {
  const changed = fields(await git.run(["diff-tree", "-r", "-z", "--name-only", base, head], RAW));
  const paths = changed.filter((name) => AGENT_FILES.test(name));
  if (paths.length === 0) return startAt(head);
  return {
    ...startAt(head),
    tree: await withTempIndex(git, path, (indexed) => withPathsFrom(indexed, head, base, paths)),
  };
}
