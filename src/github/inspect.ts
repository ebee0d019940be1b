import { App, Octokit } from "octokit";
import type { AppSettings } from "../config/server.js";
import { systemClock } from "../core/tools/clock.js";
import { Client, NO_RETRIES } from "./client/client.js";
import { statusOf } from "./client/errors.js";
import type { AppJson, InstallationJson } from "./payloads.js";

export type Permissions = Record<string, string | undefined>;

const rank = (level: string | undefined): number => ["read", "write", "admin"].indexOf(level ?? "");

/** Those of `wanted` that are above what is `held`, in words. */
export const beyond = (wanted: Permissions, held: Permissions = {}): string =>
  Object.entries(wanted)
    .filter(([name, level]) => rank(level) > rank(held[name]))
    .map(([name, level]) => `${name}: ${level}`)
    .join(", ");

export interface InstallationFacts extends InstallationJson {
  /** Those that its owner has accepted, which may lag behind the App's. */
  permissions: Permissions;
}

export interface AppFacts extends AppJson {
  client_id?: string;
  html_url: string;
  permissions: Permissions;
  events: string[];
  installations: InstallationFacts[];
}

/** Reads the App's registration, and mints no token. Null if GitHub refuses the id and key. */
export async function inspectApp({ id, privateKey, apiUrl }: AppSettings): Promise<AppFacts | null> {
  const { octokit } = new App({ appId: id, privateKey, Octokit: Octokit.defaults({ ...NO_RETRIES, baseUrl: apiUrl }) });
  const admit = (): Promise<void> => Promise.reject(new Error("An inspection enters no installation."));
  const { app } = new Client({ appOctokit: octokit, apiUrl, clock: systemClock, admit });
  try {
    const registration = await app.get<Omit<AppFacts, "installations">>("/app");
    return { ...registration, installations: await app.list<InstallationFacts>("/app/installations") };
  } catch (error) {
    // An id that no App has is a 404.
    if (statusOf(error) === 401 || statusOf(error) === 404) return null;
    throw error;
  }
}
