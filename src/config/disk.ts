import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { homedir } from "node:os";
import { join } from "node:path";
import type * as Encoding from "@exodus/bytes/encoding-lite.js";
import { messageOf } from "../core/errors.js";
import { LIMITS, megabytes } from "../core/limits.js";
import { ConfigError } from "./error.js";

export function expandHome(path: string): string {
  return path === "~" || path.startsWith("~/") ? join(homedir(), path.slice(1)) : path;
}

export function checkSize(name: string, bytes: number): void {
  if (bytes > LIMITS.configBytes) {
    throw new ConfigError(`${name}: ${bytes} bytes is past the limit of ${megabytes(LIMITS.configBytes)}`);
  }
}

/** UTF-8, unless a byte order mark says otherwise. */
export function decodeText(bytes: Uint8Array): string {
  // Loaded on first use: it takes longer than most commands do, and they read no file that a person saved.
  const { legacyHookDecode }: typeof Encoding = createRequire(import.meta.url)("@exodus/bytes/encoding-lite.js");
  return legacyHookDecode(bytes);
}

/** Null if the path is no file: a folder named .env, for one, is a Python environment. */
export function readText(path: string): string | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return null;
    checkSize(path, stats.size);
    return decodeText(readFileSync(path));
  } catch (error) {
    throw error instanceof ConfigError ? error : new ConfigError(`${path}: cannot be read: ${messageOf(error)}`);
  }
}
