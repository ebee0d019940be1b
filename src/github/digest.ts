import { createHash } from "node:crypto";

/** Tells whether something has changed, without keeping it. */
export const digest = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("base64url").slice(0, 16);
