import { lstat, mkdir, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { LIMITS } from "../../../core/tools/limits.js";
import { ensureRealFolder, readText, remove } from "../../tools/files.js";
import { quoted } from "../commands/command.js";
import type { Mirror, Tips } from "../mirror/mirror.js";

const KEPT_FOLDER = /^(objects(\/([0-9a-f]{2}|pack))?|refs(\/heads(\/.+)?)?|logs(\/refs)?|info|rebase-(merge|apply))$/;
const KEPT_DATA = /^(index|packed-refs|objects\/[0-9a-f]{2}\/[0-9a-f]{38}|objects\/pack\/[\w-]+\.(pack|idx))$/;
/** These files of .git are read whole, so one that is large is no note of git's. */
const KEPT_NOTE =
  /^((MERGE_|CHERRY_PICK_|REVERT_)?HEAD|refs\/heads\/.+|logs\/refs\/stash|info\/(exclude|attributes)|rebase-\w+\/(orig-head|autostash))$/;
const VALID_HEAD = /^(ref: refs\/heads\/\S+|[0-9a-f]{40})\n?$/;

/** Makes a new .git from plain files, which is much quicker than asking git to. */
export async function createGitDir(
  gitDir: string,
  mirror: Mirror,
  tips: Tips,
  commit: string,
  more?: Record<string, string>,
): Promise<void> {
  await remove(gitDir);
  await writeSettings(gitDir, mirror);
  await writeRefs(gitDir, mirror, tips, commit, more);
}

/** Leaves in .git only the data that holds an agent's commits: nothing that git would run or follow. */
export async function sanitiseGitDir(gitDir: string, mirror: Mirror): Promise<void> {
  await ensureRealFolder(gitDir);
  await keepOnlyData(gitDir, "");
  await writeSettings(gitDir, mirror);
  if (!VALID_HEAD.test((await readText(join(gitDir, "HEAD"))) ?? "")) await writeHead(gitDir, mirror);
}

/** Replaces all refs, and puts HEAD on the card's branch at `commit`. */
export async function writeRefs(
  gitDir: string,
  mirror: Mirror,
  tips: Tips,
  commit: string,
  more: Record<string, string> = {},
): Promise<void> {
  const refs = new Map([
    ...[...mirror.tags].map(([name, id]): [string, string] => [`refs/tags/${name}`, id]),
    [`refs/heads/${tips.baseName}`, tips.base],
    ...Object.entries(more),
    ...(tips.head ? [[`refs/remotes/origin/${mirror.branch.name}`, tips.head] as const] : []),
    [`refs/remotes/origin/${tips.baseName}`, tips.base],
    [`refs/heads/${mirror.branch.name}`, commit],
  ]);
  await remove(join(gitDir, "refs"));
  await mkdir(join(gitDir, "refs", "heads"), { recursive: true });
  await replace(join(gitDir, "packed-refs"), [...refs].map(([name, id]) => `${id} ${name}\n`).join(""));
  await writeHead(gitDir, mirror);
}

const isKept = async (gitDir: string, name: string): Promise<boolean> =>
  KEPT_DATA.test(name) || (KEPT_NOTE.test(name) && (await lstat(join(gitDir, name))).size <= LIMITS.configBytes);

async function keepOnlyData(gitDir: string, folder: string): Promise<void> {
  for (const entry of await readdir(join(gitDir, folder), { withFileTypes: true })) {
    const name = join(folder, entry.name);
    if (entry.isDirectory() && KEPT_FOLDER.test(name)) await keepOnlyData(gitDir, name);
    else if (!entry.isFile() || !(await isKept(gitDir, name))) await remove(join(gitDir, name));
  }
}

async function writeSettings(gitDir: string, mirror: Mirror): Promise<void> {
  const { name, email } = mirror.branch.identity;
  const config = [
    "[core]\n\trepositoryformatversion = 0\n\tbare = false",
    `[user]\n\tname = ${quoted(name)}\n\temail = ${quoted(email)}`,
    "[gc]\n\tauto = 0\n",
  ];
  for (const folder of ["objects/info", "refs"]) await mkdir(join(gitDir, folder), { recursive: true });
  await writeFile(join(gitDir, "config"), config.join("\n"));
  await writeFile(
    join(gitDir, "objects/info/alternates"),
    mirror.objectFolders.map((folder) => `${quoted(folder)}\n`).join(""),
  );
  // A shallow origin makes a shallow mirror, and history ends in the same place here.
  const shallow = await readText(join(mirror.path, "shallow"));
  if (shallow) await writeFile(join(gitDir, "shallow"), shallow);
}

function writeHead(gitDir: string, mirror: Mirror): Promise<void> {
  return replace(join(gitDir, "HEAD"), `ref: refs/heads/${mirror.branch.name}\n`);
}

/** Writing in place would go through a hard link. */
async function replace(path: string, text: string): Promise<void> {
  await remove(path);
  await writeFile(path, text, { flag: "wx" });
}
