import { constants } from "node:fs";
import { chmod, copyFile, mkdir, rm } from "node:fs/promises";
import { isAbsolute } from "node:path";
import type { Checkout } from "../checkout/checkout.js";
import { fields, nulSeparated, RAW } from "../commands/command.js";
import { Refusal } from "../commands/remote.js";
import { downloadObjects } from "../content/lfs-transfer.js";
import { configIn, nameOnHost, withoutLogin } from "../content/sources.js";
import { lfsEntries, pointersAmong } from "../lfs/pointers.js";
import { LfsStore } from "../lfs/store.js";

const MOST_GIGABYTES = 5;

function refuseOtherServer(originUrl: string, config: Map<string, string>): void {
  const address = config.get("lfs.url") ?? config.get("remote.origin.lfsurl");
  if (!address || isAbsolute(originUrl)) return;
  const named = nameOnHost(originUrl, address.replace(/\/info\/lfs\/?$/, ""));
  if (named?.toLowerCase() === nameOnHost(originUrl, originUrl)?.toLowerCase()) return;
  throw new Refusal(`.lfsconfig names ${withoutLogin(address)}, and only the repository's own LFS storage is used.`);
}

async function excludedBy({ git }: Checkout, config: Map<string, string>): Promise<Set<string>> {
  const patterns = (config.get("lfs.fetchexclude") ?? "").split(",").filter((pattern) => pattern.trim());
  if (patterns.length === 0) return new Set();
  const flags = patterns.map((pattern) => `--exclude=${pattern.trim()}`);
  return new Set(fields(await git.run(["ls-files", "-z", "--cached", "--ignored", ...flags], RAW)));
}

/** Replaces the pointers in a checkout that was just reset. Returns their paths. `trusted` has the .lfsconfig. */
export async function fillLfs(checkout: Checkout, trusted: string): Promise<string[]> {
  const { git, mirror } = checkout;
  const store = new LfsStore(mirror.path);
  // The folder tells a push to look for pointers.
  await mkdir(store.folder, { recursive: true });
  const config = await configIn(mirror.git, trusted, ".lfsconfig");
  refuseOtherServer(mirror.branch.origin.url, config);
  const excluded = await excludedBy(checkout, config);
  const entries = (await lfsEntries(git)).filter(({ path }) => !excluded.has(path));
  const pointers = await pointersAmong(
    git,
    entries.map(({ blob }) => blob),
  );
  const files = entries.flatMap((entry) => {
    const pointer = pointers.get(entry.blob);
    return pointer ? [{ ...entry, pointer }] : [];
  });
  if (files.reduce((sum, { pointer }) => sum + pointer.size, 0) > MOST_GIGABYTES * 2 ** 30) {
    throw new Refusal(
      `They are past the limit of ${MOST_GIGABYTES} GB. Leave some out with lfs.fetchexclude in .lfsconfig.`,
    );
  }
  await downloadObjects(mirror, [...pointers.values()]);
  for (const { path, mode, pointer } of files) {
    if (!(await checkout.holdsFile(path))) continue;
    const file = checkout.onDisk(path);
    // Writing in place would go through a link.
    await rm(file);
    await copyFile(store.pathOf(pointer), file, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
    await chmod(file, mode === "100755" ? 0o755 : 0o644);
  }
  const paths = files.map(({ path }) => path);
  await passOver(checkout, paths);
  return paths;
}

/** The agent's git has no LFS filter, and would take each of these files for an edit. Call it while .git is the server's. */
export async function passOver({ withAgentIndex: git }: Checkout, paths: string[]): Promise<void> {
  if (paths.length === 0) return;
  const conflicted = new Set(
    fields(await git.run(["ls-files", "-uz"], RAW)).map((line) => line.replace(/^[^\t]*\t/, "")),
  );
  const input = nulSeparated(paths.filter((path) => !conflicted.has(path)));
  await git.run(["update-index", "--assume-unchanged", "-z", "--stdin"], { input });
}
