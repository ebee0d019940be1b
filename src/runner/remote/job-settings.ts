/** What a job learns from the environment that its runner and its action give it. */

import { isLoopbackHost } from "../../core/tools/hosts.js";
import type { Origin } from "../ports/runner.js";
import type { Environment } from "../tools/environment.js";
import { Refused } from "./job-line.js";

const SIGN_IN_MS = 30_000;
/** No profile can pass these variables on. */
const WITHHELD = /^(ACTIONS_|INPUT_|KANBOUNCE_|(GITHUB|GH)_(ENTERPRISE_)?TOKEN$)/i;

export interface JobSettings {
  url: string;
  ticket: string;
  origin: Origin;
  temp: string;
  /** What git, setup and the agent pick their variables from. */
  env: Environment;
  secrets: string[];
  signIn(): Promise<string>;
}

export function jobSettings(env: Environment): JobSettings {
  function required(name: string, hint = "This command runs in a job, through action/agent."): string {
    const value = env[name]?.trim();
    if (!value) throw new Error(`${name} is not set. ${hint}`);
    return value;
  }
  const given = required("KANBOUNCE_URL", "Give the action the board's address as `url`.");
  if (!URL.canParse(given) || !/^https?:\/\//i.test(given)) {
    throw new Error("KANBOUNCE_URL must be the board's address, such as https://board.example.com.");
  }
  const { protocol, hostname } = new URL(given);
  if (protocol === "http:" && !isLoopbackHost(hostname))
    throw new Error("KANBOUNCE_URL must start with https://, since the job runs what the board sends it.");
  // The URL is spelled as the server spells its audience.
  const url = new URL(given).href.replace(/\/+$/, "");
  const permission = "The job needs `permissions: id-token: write`.";
  const issuer = new URL(required("ACTIONS_ID_TOKEN_REQUEST_URL", permission));
  issuer.searchParams.set("audience", url);
  const requestToken = required("ACTIONS_ID_TOKEN_REQUEST_TOKEN", permission);
  const readToken = required("GITHUB_TOKEN");
  // The repository's address comes from Actions and not from the board, so that the token goes to GitHub alone.
  const repository = `${required("GITHUB_SERVER_URL")}/${required("GITHUB_REPOSITORY")}.git`;

  return {
    url,
    ticket: required("KANBOUNCE_TICKET", "Only the board's own repository_dispatch can start this job."),
    origin: { key: "origin", url: repository, token: async () => readToken },
    temp: required("RUNNER_TEMP"),
    env: Object.fromEntries(Object.entries(env).filter(([name]) => !WITHHELD.test(name))),
    secrets: [readToken, requestToken],
    async signIn() {
      const headers = { authorization: `Bearer ${requestToken}` };
      const response = await fetch(issuer, { headers, signal: AbortSignal.timeout(SIGN_IN_MS) });
      if (response.ok) return ((await response.json()) as { value: string }).value;
      const message = `GitHub answered ${response.status} to the request for an OIDC token.`;
      throw response.status >= 500 || response.status === 429 ? new Error(message) : new Refused(message);
    },
  };
}
