import { realpath, stat } from "node:fs/promises";
import { dirname, isAbsolute, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import { messageOf, Outage } from "../../../core/tools/errors.js";
import type { Origin } from "../../ports/runner.js";
import { unlessMissing } from "../../tools/files.js";
import type { Git } from "./command.js";

/** The origin answered, and said no. */
export class Refusal extends Error {}

export function unlessRefused(error: unknown): null {
  if (error instanceof Refusal) return null;
  throw error;
}

/** Another run would find no more to start from. */
export class EmptyRepository extends Refusal {}

const HTTP_STATUS = /^(?:fatal|error): .*(?:returned error:|HTTP) (\d{3})\b/m;
const BROKEN_CONNECTION =
  /^(?:fatal|error): (?:unable to access|RPC failed|early EOF|the remote end hung up|expected (?:flush|response end))|unexpected disconnect/im;
// On a 401 git asks for a user name, and is not allowed to.
const BAD_TOKEN = /could not read Username|Authentication failed|(?:error:|HTTP) 401\b/;
const NOT_FOUND = /^fatal: repository '.*' not found/m;
/** Reasons that GitHub gives only to a token that it knows. */
const LASTING = /archived|is disabled|suspended|quota|budget/i;
const TOKEN_LAG_MS = 10_000;
const LAG_STEP_MS = 500;
const SERVER_FAULT =
  /workflow.{0,80}time(?:d )?-?out|\((?:Internal Server Error|failure)\)$|^remote: Internal Server Error/m;

// Git hides its own configuration from the other end of a local push, so that end needs these as arguments.
const LOCAL_RECEIVE_PACK =
  "git -c core.hooksPath=/dev/null -c receive.denyCurrentBranch=refuse -c receive.autogc=false receive-pack";

/** Runs a command that talks to the origin. Throws an `Outage` or a `Refusal` with git's words. */
export async function callOrigin(
  git: Git,
  origin: Origin,
  [command, ...flags]: ["fetch" | "push" | "ls-remote", ...string[]],
  refs: string[],
): Promise<string> {
  const local = isAbsolute(origin.url);
  const url = local ? await repositoryAround(origin.url) : origin.url;
  if (local && command === "push") flags.push(`--receive-pack=${LOCAL_RECEIVE_PACK}`);

  async function call(token: string | null): Promise<string> {
    const basic = token ? Buffer.from(`x-access-token:${token}`).toString("base64") : null;
    const exit = await git.attempt([command, ...flags, "--", url, ...refs], {
      config: basic ? { "http.extraHeader": `Authorization: Basic ${basic}` } : {},
    });
    if (exit.code === 0) return exit.stdout;
    let words = exit.stderr.replace(/^hint:.*\n?| +$/gm, "").trim();
    for (const secret of [basic, token]) if (secret) words = words.replaceAll(secret, "[token]");
    const message = `git ${command} failed for ${origin.url}: ${words.slice(-2000)}`;
    if (!local && (exit.code === null || looksLikeOutage(words))) throw new Outage(message);
    throw new Refusal(message, { cause: statusIn(words) });
  }
  return local ? call(null) : withToken(origin, call, git.signal);
}

const statusIn = (words: string): number =>
  BAD_TOKEN.test(words) ? 401 : NOT_FOUND.test(words) ? 404 : Number(HTTP_STATUS.exec(words)?.[1] ?? 0);

function looksLikeOutage(words: string): boolean {
  const status = Number(HTTP_STATUS.exec(words)?.[1] ?? 0);
  if (status >= 400) return status >= 500 || status === 429 || status === 408;
  return BROKEN_CONNECTION.test(words) || SERVER_FAULT.test(words);
}

/** When each token was first used, in real time, and whether GitHub has taken it. */
const tokens = new LRUCache<string, { since: number; worked: boolean }>({ max: 1000 });

async function tokenFor(origin: Origin): Promise<string | null> {
  try {
    return (await origin.token?.()) ?? null;
  } catch (error) {
    throw new Outage(`Could not get a token for ${origin.url}: ${messageOf(error)}`);
  }
}

/**
 * GitHub may refuse a token for its first seconds, so a young one is tried again, and then one other.
 * `call` throws a `Refusal` whose cause is the HTTP status.
 */
export async function withToken<T>(
  origin: Origin,
  call: (token: string | null) => Promise<T>,
  signal?: AbortSignal,
): Promise<T> {
  for (let renewed = false; ; ) {
    const token = await tokenFor(origin);
    if (token === null || !origin.dropToken) return call(token);
    const use = tokens.get(token) ?? { since: performance.now(), worked: false };
    tokens.set(token, use);
    try {
      const answer = await call(token);
      use.worked = true;
      return answer;
    } catch (error) {
      const status = error instanceof Refusal ? Number(error.cause) : 0;
      if (![401, 403, 404].includes(status) || LASTING.test(messageOf(error))) throw error;
      const isRevoked = status === 401 && use.worked;
      if (!isRevoked && performance.now() - use.since < TOKEN_LAG_MS) await sleep(LAG_STEP_MS, null, { signal });
      else if (renewed) throw error;
      else {
        renewed = true;
        origin.dropToken();
      }
    }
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

export async function gitDirAround(path: string): Promise<string> {
  const top = await repositoryAround(path);
  return (await holds(top, ".git")) ? join(top, ".git") : top;
}

async function holds(folder: string, ...names: string[]): Promise<boolean> {
  return (await Promise.all(names.map((name) => unlessMissing(stat(join(folder, name)))))).every(Boolean);
}
