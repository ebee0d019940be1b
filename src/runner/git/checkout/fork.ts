import { configuresAgents } from "../../../core/text/agent-files.js";
import { RAW } from "../commands/command.js";
import { withTempIndex } from "../commands/temp-index.js";
import { pathsBetween, withPathsFrom } from "../history/trees.js";
import type { Mirror } from "../mirror/mirror.js";
import { type Start, startAt } from "./start.js";

/** A stranger's commit, with the files that configure agents as the base has them. */
export async function startWithBaseConfiguration({ git, path }: Mirror, head: string, base: string): Promise<Start> {
  const changed = await pathsBetween(git, base, head, RAW);
  const paths = changed.filter(configuresAgents);
  if (paths.length === 0) return startAt(head);
  return {
    ...startAt(head),
    tree: await withTempIndex(git, path, (indexed) => withPathsFrom(indexed, head, base, paths)),
  };
}
