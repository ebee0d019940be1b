/** Which of a repository's other instruction files a run should read. They are the base's, which people have merged. */

import { basename, dirname } from "node:path/posix";
import type { Brief } from "../../../core/model/brief.js";
import { fields } from "../commands/command.js";
import { surveyOf } from "../content/survey.js";
import type { Mirror } from "../mirror/mirror.js";
import type { Planned } from "./start.js";

/** What in the task and its items could be a path, or the name of a file or folder. */
function namesIn({ card, feedback }: Brief): string[] {
  const text = [card.title, card.body, ...feedback.flatMap(({ path, body }) => [path, body])].join(" ");
  return [...new Set(text.split(/[^\p{L}\p{N}_@./-]+/u).map((word) => word.replace(/^\.\/|\.$/g, "")))];
}

export async function instructionsFor(brief: Brief, mirror: Mirror, { tips, start }: Planned): Promise<string[]> {
  const { instructionFiles } = await surveyOf(mirror, tips.base);
  const nested = instructionFiles.filter((path) => basename(path).toLowerCase() === "agents.md");
  if (nested.length === 0) return instructionFiles;
  const list = async (...args: string[]): Promise<string[]> => fields((await mirror.git.attempt(args)).stdout);
  const names = namesIn(brief);
  const isNamed = new Set(names.filter((name) => name.includes(".")));
  const changed = await list("diff-tree", "-r", "-z", "--name-only", "--merge-base", tips.base, start.commit);
  const below = await list("ls-tree", "-r", "-z", "--name-only", tips.base, "--", ...nested.map(dirname));
  // A task often names a file by the end of its path alone.
  const endings = (path: string): string[] => path.split("/").map((_, at, parts) => parts.slice(at).join("/"));
  const named = below.filter((path) => !nested.includes(path) && endings(path).some((end) => isNamed.has(end)));
  const touched = new Set(
    [...changed, ...named].flatMap((path) => path.split("/").map((_, at, parts) => parts.slice(0, at).join("/"))),
  );
  const applies = (folder: string): boolean =>
    touched.has(folder) || names.some((name) => `/${name}/`.includes(`/${folder}/`));
  return instructionFiles.filter((path) => !nested.includes(path) || applies(dirname(path)));
}
