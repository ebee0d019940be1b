/** SQLite's native addon, which an install downloads or compiles. */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import Database from "better-sqlite3";

/** Throws if it was never built, or was built for another Node. */
export function loadAddon(): Buffer {
  new Database(":memory:").close();
  return readFileSync(createRequire(import.meta.url).resolve("better-sqlite3/build/Release/better_sqlite3.node"));
}

/**
 * From 24.19, Node's headers put this call into an addon's destructors, and Node 24 aborts when the garbage collector
 * runs one (nodejs/node#65446). The prebuilt addon is older. better-sqlite3 13 is not affected, but needs Node 22.
 */
export const canAbort = (addon: Buffer, nodeVersion: string): boolean =>
  nodeVersion.startsWith("24.") && addon.includes("RemoveEnvironmentCleanupHook");
