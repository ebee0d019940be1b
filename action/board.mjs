/** Calls the board as this job, with a new OIDC token for each attempt. */

import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, tell } from "./runner.mjs";

const RETRY_WAITS_MS = [500, 2000, 8000];
const TIME_LIMIT_MS = 60_000;

/** The same call may work in a moment. */
class Passing extends Error {}

/**
 * The board's address, written as the board writes its audience.
 * @type {(given: string | undefined) => string}
 */
export function boardUrl(given = "") {
  if (!/^https?:\/\/[^@?#]+$/i.test(given) || !URL.canParse(given)) {
    throw new Error("The input url must be the board's address, such as https://board.example.com.");
  }
  const { href, protocol, hostname } = new URL(given);
  if (protocol === "http:" && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname)) {
    throw new Error("The input url must use https, since a token is sent to it.");
  }
  return href.replace(/\/+$/, "");
}

/** @type {(name: string, url: string | URL, bearer: string, body?: object) => Promise<Record<string, unknown>>} */
async function ask(name, url, bearer, body) {
  const { status, text } = await fetch(url, {
    method: body ? "POST" : "GET",
    headers: { authorization: `Bearer ${bearer}`, "content-type": "application/json" },
    body: JSON.stringify(body),
    redirect: "manual",
    signal: AbortSignal.timeout(TIME_LIMIT_MS),
  })
    .then(async (response) => ({ status: response.status, text: await response.text() }))
    .catch((cause) => Promise.reject(new Passing(`${name} cannot be reached`, { cause })));
  const answer = parseObject(text);
  if (status === 200 && answer) return answer;
  const reason = typeof answer?.detail === "string" ? answer.detail : `${name} gave an unexpected answer (${status}).`;
  throw status >= 500 || status === 429 ? new Passing(reason) : new Error(reason);
}

/** @type {(text: string) => Record<string, unknown> | null} */
function parseObject(text) {
  try {
    return Object(JSON.parse(text));
  } catch {
    return null;
  }
}

/** @type {(audience: string) => Promise<string>} */
async function newToken(audience) {
  const { ACTIONS_ID_TOKEN_REQUEST_URL: endpoint, ACTIONS_ID_TOKEN_REQUEST_TOKEN: bearer } = process.env;
  if (!endpoint || !bearer) {
    throw new Error(
      "This job cannot get an OIDC token. Add `id-token: write` to its permissions. A fork's pull request never gets one.",
    );
  }
  const url = new URL(endpoint);
  url.searchParams.set("audience", audience);
  const token = String((await ask("GitHub's token service", url, bearer)).value);
  tell("add-mask", token);
  return token;
}

/**
 * Only for calls that the board takes once, however often they arrive.
 * @type {(url: string, path: string, body: object) => Promise<Record<string, unknown>>}
 */
export async function callBoard(url, path, body) {
  for (let attempt = 0; ; attempt++) {
    try {
      return await ask("The board", `${url}/api/actions/${path}`, await newToken(url), body);
    } catch (error) {
      const wait = RETRY_WAITS_MS[attempt];
      if (!(error instanceof Passing) || wait === undefined) throw error;
      tell("warning", `Will try again. ${messageOf(error)}`);
      await sleep(wait);
    }
  }
}
