// Every CLI command loads this file, so it imports neither zod nor yaml.

import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "dotenv";
import { isLoopbackHost } from "../core/tools/hosts.js";
import { expandHome, readText } from "./disk.js";
import { ConfigError } from "./error.js";

const LOOPBACK = "127.0.0.1";

/** The real environment over the folder's .env, without blank values. */
export function readEnvironment(cwd: string, processEnv: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const text = readText(join(cwd, ".env"));
  const saved = text === null ? {} : parse(text);
  const entries = [...Object.entries(saved), ...Object.entries(processEnv)];
  return Object.fromEntries(entries.filter(([, value]) => value?.trim()));
}

export function variable(env: NodeJS.ProcessEnv, name: string): string | undefined {
  return env[name]?.trim() || undefined;
}

export function homeOf(env: NodeJS.ProcessEnv): string {
  return resolve(expandHome(variable(env, "KANBOUNCE_HOME") ?? "~/.kanbounce"));
}

export function tokenPath(env: NodeJS.ProcessEnv): string {
  return join(homeOf(env), "token");
}

export const configPath = (env: NodeJS.ProcessEnv): string =>
  expandHome(variable(env, "KANBOUNCE_CONFIG") ?? "kanbounce.yml");

/** The board's address as others reach it. */
export const publicUrlOf = (env: NodeJS.ProcessEnv): string | undefined =>
  urlVariable(env, "KANBOUNCE_URL", "https://board.example.com");

/** Where the home's server notes the KANBOUNCE_URL that it was started with. */
export const publicUrlPath = (env: NodeJS.ProcessEnv): string => join(homeOf(env), "public-url");

export const databaseIn = (home: string): string => join(home, "board.db");

export function addressOf(env: NodeJS.ProcessEnv): { host: string; port: number } {
  const host = (variable(env, "HOST") ?? LOOPBACK).replace(/^\[(.*)\]$/, "$1");
  if (!/^[\w.:-]+$/.test(host) || !URL.canParse(urlOf(host, 1))) {
    throw new ConfigError(`HOST: ${JSON.stringify(host)} is not a host name or address such as ${LOOPBACK}`);
  }
  const port = variable(env, "PORT") ?? "3000";
  if (!/^\d+$/.test(port) || Number(port) > 65_535) {
    throw new ConfigError(`PORT: ${JSON.stringify(port)} is not a number from 0 to 65535`);
  }
  return { host, port: Number(port) };
}

function savedToken(env: NodeJS.ProcessEnv): string | undefined {
  return existsSync(tokenPath(env)) ? readFileSync(tokenPath(env), "utf8").trim() : undefined;
}

/** The API token that is set or was saved, if there is one yet. */
export function knownToken(env: NodeJS.ProcessEnv): string | undefined {
  const given = variable(env, "KANBOUNCE_TOKEN");
  const token = given ?? savedToken(env);
  if (token && !/^[!-~]+$/.test(token)) {
    throw new ConfigError(`${given ? "KANBOUNCE_TOKEN" : tokenPath(env)}: a token is printable ASCII with no spaces`);
  }
  return token || undefined;
}

/** Where the server is, with no trailing slash, and the token that it takes. `env` is `processEnv` over a .env. */
export function clientSettings(env: NodeJS.ProcessEnv, processEnv: NodeJS.ProcessEnv): { url: string; token: string } {
  const token = knownToken(env);
  if (!token) {
    throw new ConfigError(
      `No API token: KANBOUNCE_TOKEN is unset and there is none in ${tokenPath(env)}. ` +
        "Run `kanbounce serve` to make one, or set KANBOUNCE_TOKEN to the server's.",
    );
  }
  // Anyone may have written the folder's .env, so an address from it gets no token but that file's own.
  const onlyInFile = (name: string): boolean => variable(env, name) !== variable(processEnv, name);
  const isUntrusted = (name: string, url?: string): boolean =>
    url !== undefined && onlyInFile(name) && !onlyInFile("KANBOUNCE_TOKEN") && !isLoopbackHost(new URL(url).hostname);
  const given = urlVariable(env, "KANBOUNCE_URL", `http://${LOOPBACK}:3000`);
  // This machine's own server is reached without its public address.
  const isOwn = isUntrusted("KANBOUNCE_URL", given) && given === readText(publicUrlPath(env));
  const [source, url] = given === undefined || isOwn ? ["HOST", localUrl(env)] : ["KANBOUNCE_URL", given];
  if (isUntrusted(source, url)) {
    throw new ConfigError(
      `${source} in ./.env points to ${url}, which is not a loopback address, so your token was not sent. ` +
        `If that is this machine's board, restart it. If it is another that you trust, set ${source} in the real environment.`,
    );
  }
  return { url, token };
}

/** A URL in its usual form, with no trailing slash. */
export function urlVariable(env: NodeJS.ProcessEnv, name: string, example: string): string | undefined {
  const given = variable(env, name);
  if (given === undefined) return undefined;
  if (!/^https?:\/\/[^@?#]+$/i.test(given) || !URL.canParse(given)) {
    throw new ConfigError(`${name}: must be a URL such as ${example}, with no login or query`);
  }
  return new URL(given).href.replace(/\/+$/, "");
}

function localUrl(env: NodeJS.ProcessEnv): string {
  const { host, port } = addressOf(env);
  if (port === 0) throw new ConfigError("PORT is 0, so the server chose its own: set KANBOUNCE_URL to its address");
  return reachable(urlOf(host, port));
}

export function urlOf(host: string, port: number): string {
  return `http://${host.includes(":") ? `[${host}]` : host}:${port}`;
}

/** A server that listens on a wildcard address is reached on loopback. */
export const reachable = (url: string): string =>
  url.replace("//0.0.0.0:", `//${LOOPBACK}:`).replace("//[::]:", "//[::1]:");
