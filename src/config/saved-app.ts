/** The credentials of an App that was registered from the board, kept as the variables that would give them. */
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import { readText } from "./disk.js";
import { homeOf, variable } from "./environment.js";

export interface Registration {
  id: number;
  privateKey: string;
  webhookSecret: string;
  webUrl: string;
  installUrl: string;
  clientId?: string;
  clientSecret?: string;
}

export const savedAppPath = (home: string): string => join(home, "github-app.env");

export function variablesOf(registration: Registration): NodeJS.ProcessEnv {
  const { id, privateKey, webhookSecret, webUrl, installUrl, clientId, clientSecret } = registration;
  const { host, protocol } = new URL(webUrl);
  return {
    APP_ID: String(id),
    PRIVATE_KEY: privateKey,
    WEBHOOK_SECRET: webhookSecret,
    GHE_HOST: host,
    GHE_PROTOCOL: protocol.slice(0, -1),
    APP_INSTALL_URL: installUrl,
    ...(clientId && clientSecret && { GITHUB_CLIENT_ID: clientId, GITHUB_CLIENT_SECRET: clientSecret }),
  };
}

/** All or nothing, and on disk when it returns: GitHub hands a key over only once. */
export function saveApp(home: string, registration: Registration): void {
  const path = savedAppPath(home);
  const draft = `${path}.new`;
  const lines = Object.entries(variablesOf(registration)).map(([name, value]) => `${name}=${JSON.stringify(value)}\n`);
  rmSync(draft, { force: true });
  writeFileSync(draft, lines.join(""), { mode: 0o600, flag: "wx", flush: true });
  renameSync(draft, path);
  // Windows cannot open a folder.
  if (process.platform === "win32") return;
  const folder = openSync(home, "r");
  try {
    fsyncSync(folder);
  } finally {
    closeSync(folder);
  }
}

/** The environment over the saved variables. Null if none are saved, or the environment names another App. */
export function withSavedApp(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv | null {
  const path = savedAppPath(homeOf(env));
  if (!existsSync(path)) return null;
  const saved = parse(readText(path) ?? "");
  if ((variable(env, "APP_ID") ?? saved.APP_ID) !== saved.APP_ID) return null;
  if (variable(env, "PRIVATE_KEY_PATH")) delete saved.PRIVATE_KEY;
  return { ...env, ...Object.fromEntries(Object.entries(saved).filter(([name]) => !variable(env, name))) };
}
