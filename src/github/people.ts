/** Sign in with GitHub: who a person is, and what they may read and write, by their own token. */

import { exchangeWebFlowCode, getWebFlowAuthorizationUrl, refreshToken } from "@octokit/oauth-methods";
import { Octokit } from "octokit";
import type { OAuthClient } from "../config/server.js";
import type { Repo, Right } from "../core/model/repos.js";
import type { Access, Grant, People } from "../core/ports/people.js";
import { isAmong } from "../core/rules/repos/owners.js";
import { messageOf, Outage } from "../core/tools/errors.js";
import { NO_RETRIES } from "./client/client.js";
import { statusOf, unless } from "./client/errors.js";

const PATIENCE_MS = 20_000;

/** Each call has its own time limit, so that a silent GitHub keeps no page waiting. */
const impatientFetch: typeof fetch = (input, init) =>
  fetch(input, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) });

const connect = (baseUrl: string, auth?: string): Octokit =>
  new Octokit({ ...NO_RETRIES, baseUrl, auth, userAgent: "kanbounce", request: { fetch: impatientFetch } });

/** Null if GitHub does not know the token or code. */
async function unlessUnknown<Answer>(call: Promise<Answer>): Promise<Answer | null> {
  try {
    return await call;
  } catch (error) {
    if (statusOf(error) === 401 || /\((bad_verification_code|bad_refresh_token),/.test(messageOf(error))) return null;
    throw new Outage(`GitHub cannot say who you are, or what you may see: ${messageOf(error)}`);
  }
}

async function accessOf(octokit: Octokit, owners: readonly string[], publicRepos: Repo[]): Promise<Access> {
  const { login } = (await octokit.request("GET /user")).data;
  const rights = new Map<number, Right>();
  for (const { id, account } of await octokit.paginate("GET /user/installations", { per_page: 100 })) {
    if (!account || !("login" in account) || !isAmong(owners, account.login)) continue;
    const listing = octokit.paginate("GET /user/installations/{installation_id}/repositories", {
      installation_id: id,
      per_page: 100,
    });
    // An installation that is suspended, or behind a single sign-on that they have not passed, gives nothing.
    for (const repo of (await unless([403, 404], listing)) ?? [])
      rights.set(Number(repo.id), repo.permissions?.push ? "write" : "read");
  }
  // Those lists have only what a person was given access to. The board's own word that a repository is public may be old.
  for (const { id, fullName } of publicRepos.filter((repo) => !rights.has(repo.id))) {
    const [owner = "", repo = ""] = fullName.split("/");
    const found = await unless([403, 404], octokit.request("GET /repos/{owner}/{repo}", { owner, repo }));
    if (Number(found?.data.id) === id) rights.set(id, "read");
  }
  return { login, rights };
}

export function githubPeople(apiUrl: string, { clientId, clientSecret }: OAuthClient): People {
  const app = { clientType: "github-app", clientId, request: connect(apiUrl).request } as const;
  const grantOf = (answer: { authentication: Grant } | null): Grant | null =>
    answer && { token: answer.authentication.token, refreshToken: answer.authentication.refreshToken };
  return {
    authorizeUrl: (redirectUrl, state) => getWebFlowAuthorizationUrl({ ...app, redirectUrl, state }).url,
    exchange: (code, redirectUrl) =>
      unlessUnknown(exchangeWebFlowCode({ ...app, clientSecret, code, redirectUrl })).then(grantOf),
    renew: (token) => unlessUnknown(refreshToken({ ...app, clientSecret, refreshToken: token })).then(grantOf),
    standing: ({ token }, ...asked) => unlessUnknown(accessOf(connect(apiUrl, token), ...asked)),
  };
}
