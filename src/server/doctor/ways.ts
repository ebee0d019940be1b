/** The API is only one of the ways to GitHub, and a proxy or a private authority can break the others alone. */

import { tmpdir } from "node:os";
import { getProxyForUrl } from "proxy-from-env";
import { messageOf } from "../../core/tools/errors.js";
import { Git } from "../../runner/git/commands/command.js";
import { type Check, fail, ok, warn } from "./findings.js";

const PATIENCE_MS = 15_000;
const FIX =
  "Check HTTPS_PROXY and NO_PROXY. For a private certificate authority, name its file in NODE_EXTRA_CA_CERTS.";
/** With no token, a refusal shows that GitHub was reached. */
const ANSWERED = /could not read Username|Authentication failed|not found|returned error: 40[134]/;

/** Each try resolves to the status of a server error, if it met one. */
async function tryWeb(url: string): Promise<string | undefined> {
  const response = await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) });
  await response.body?.cancel();
  if (response.status === 407) throw new Error("The proxy wants a name and a password.");
  return response.status >= 500 ? String(response.status) : undefined;
}

async function tryGit(url: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const git = Git.bare(tmpdir(), env, AbortSignal.timeout(PATIENCE_MS));
  const { code, stderr } = await git.attempt(["ls-remote", "--", `${url}/kanbounce/doctor.git`, "HEAD"]);
  const outage = /returned error: (5\d\d)/.exec(stderr)?.[1];
  if (code !== 0 && !outage && !ANSWERED.test(stderr)) throw new Error(stderr);
  return outage;
}

export const checkWays: Check = ({ env, settings }) => {
  const url = settings?.app?.webUrl;
  if (!url) return [];
  const proxy = getProxyForUrl(url);
  const way = proxy ? `through the proxy ${new URL(proxy).host}` : "directly";
  const tries = Object.entries({ "git to GitHub": tryGit(url, env), "LFS and images": tryWeb(url) });
  return Promise.all(
    tries.map(([subject, attempt]) =>
      attempt.then(
        (outage) =>
          outage
            ? warn(subject, `${url} answers ${way}, but with a ${outage}.`, "It may be an outage, so try again later.")
            : ok(subject, `${url} answers ${way}.`),
        (error: Error) => fail(subject, `${url} cannot be reached ${way}: ${messageOf(error.cause ?? error)}`, FIX),
      ),
    ),
  );
};
