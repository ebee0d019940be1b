import { realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { messageOf, Outage } from "../../core/errors.js";
import { unlessMissing } from "../files.js";
import type { Origin } from "../runner.js";
import type { Git } from "./command.js";

/** The origin answered, and said no. */
export class Refusal extends Error {}

const HTTP_STATUS = /^(?:fatal|error): .*(?:returned error:|HTTP) (\d{3})\b/m;
const BROKEN_CONNECTION =
  /^(?:fatal|error): (?:unable to access|RPC failed|early EOF|the remote end hung up|expected (?:flush|response end))|unexpected disconnect/im;
// On a 401 git asks for a user name, and is not allowed to.
const BAD_TOKEN = /could not read Username|Authentication failed|(?:error:|HTTP) 401\b/;
const SERVER_FAULT = /\((?:Internal Server Error|failure)\)$|^remote: Internal Server Error/m;

// Git hides its own configuration from the other end of a local push, so that end needs these as arguments.
const LOCAL_RECEIVE_PACK =
  "git -c core.hooksPath=/dev/null -c receive.denyCurrentBranch=refuse -c receive.autogc=false receive-pack";

/** Runs a command that talks to the origin. Throws an `Outage` or a `Refusal` with git's words. */
export async function callOrigin(
  git: Git,
  origin: Origin,
  [command, ...flags]: ["fetch" | "push" | "ls-remote", ...string[]],
  refs: string[],
  mayRenew = true,
): Promise<string> {
  const local = isAbsolute(origin.url);
  const url = local ? await repositoryAround(origin.url) : origin.url;
  const token = local ? null : await tokenFor(origin);
  const basic = token ? Buffer.from(`x-access-token:${token}`).toString("base64") : null;
  if (local && command === "push") flags.push(`--receive-pack=${LOCAL_RECEIVE_PACK}`);

  const exit = await git.attempt([command, ...flags, "--", url, ...refs], {
    config: basic ? { "http.extraHeader": `Authorization: Basic ${basic}` } : {},
  });
  if (exit.code === 0) return exit.stdout;
  if (mayRenew && origin.dropToken && BAD_TOKEN.test(exit.stderr)) {
    origin.dropToken();
    return callOrigin(git, origin, [command, ...flags], refs, false);
  }

  let words = exit.stderr.replace(/^hint:.*\n?| +$/gm, "").trim();
  for (const secret of [basic, token]) if (secret) words = words.replaceAll(secret, "[token]");
  const message = `git ${command} failed for ${origin.url}: ${words.slice(-2000)}`;
  throw !local && (exit.code === null || looksLikeOutage(words)) ? new Outage(message) : new Refusal(message);
}

function looksLikeOutage(words: string): boolean {
  const status = Number(HTTP_STATUS.exec(words)?.[1] ?? 0);
  if (status >= 400) return status >= 500 || status === 429 || status === 408;
  return BROKEN_CONNECTION.test(words) || SERVER_FAULT.test(words);
}

export async function tokenFor(origin: Origin): Promise<string | null> {
  try {
    return (await origin.token?.()) ?? null;
  } catch (error) {
    throw new Outage(`Could not get a token for ${origin.url}: ${messageOf(error)}`);
  }
}

/** Git wants the top of a working tree, or a bare repository, where an anchor may be any folder inside. */
export async function repositoryAround(path: string): Promise<string> {
  let folder = await unlessMissing(realpath(path));
  if (folder === null) throw new Refusal(`${path} does not exist.`);
  while (!(await holds(folder, ".git")) && !(await holds(folder, "HEAD", "objects", "refs"))) {
    if (dirname(folder) === folder) throw new Refusal(`${path} is not in a git repository.`);
    folder = dirname(folder);
  }
  return folder;
}

async function holds(folder: string, ...names: string[]): Promise<boolean> {
  return (await Promise.all(names.map((name) => unlessMissing(stat(join(folder, name)))))).every(Boolean);
}
