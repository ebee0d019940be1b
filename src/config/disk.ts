import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { messageOf } from "../core/tools/errors.js";
import { LIMITS, megabytes } from "../core/tools/limits.js";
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
