import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import type { Git } from "../commands/command.js";
import { fields, nulSeparated, RAW } from "../commands/command.js";
import { PATHSPEC_MAGIC, surveyOf } from "../content/survey.js";
import type { Mirror, Tips } from "../mirror/mirror.js";

/** `text=auto` leaves alone a file that is stored with CRLF. These attributes convert it. */
const CONVERTED = [":(attr:text)", ":(attr:!text eol=lf)", ":(attr:!text eol=crlf)"];

const known = new LRUCache<string, string[]>({ max: 200 });

interface Place {
  git: Git;
  gitDir: string;
  mirror: Mirror;
  tips: Tips;
}

/**
 * Git takes a file that is stored with CRLF against .gitattributes for changed, though nobody has touched it. So its
 * conversion is turned off, for the agent's git and the server's. Call it once the index is reset.
 */
export async function keepLineEnds({ git, gitDir, mirror, tips }: Place): Promise<void> {
  if (!(await surveyOf(mirror, tips.base)).convertsLineEnds) return;
  const key = `${tips.base} ${tips.head} ${mirror.path}`;
  const search = ["grep", "--cached", "-lzI", "-e", "\r$", "--", ...CONVERTED];
  const paths = known.get(key) ?? fields((await git.ask(search, { ...RAW, ...PATHSPEC_MAGIC })).stdout);
  known.set(key, paths);
  if (paths.length === 0) return;
  const lines = paths.map((path) => `/${path.replace(/[\\*?[]/g, "\\$&").replace(/\s/g, "?")} -text -eol\n`);
  await writeFile(join(gitDir, "info/attributes"), lines.join(""), RAW.encoding);
  // These files were written with the conversion on, which changes a file of mixed line ends.
  await git.attempt(["checkout-index", "--force", "--index", "-z", "--stdin"], { input: nulSeparated(paths) });
}
