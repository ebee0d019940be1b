import { hash } from "node:crypto";

/** Tells whether something has changed, without keeping it. */
export const digest = (...parts: unknown[]): string => hash("sha256", JSON.stringify(parts), "base64url").slice(0, 16);
