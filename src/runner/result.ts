import { constants } from "node:fs";
import { lstat, open } from "node:fs/promises";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { messageOf } from "../core/errors.js";
import { LIMITS } from "../core/limits.js";
import type { AgentResult } from "../core/model.js";
import { clip } from "../core/text.js";
import { isRealFolder, unlessMissing } from "./files.js";

// Too many words are no reason to throw the work away.
const text = z.string().overwrite((value) => clip(value, LIMITS.textCharacters));
const integer = z.preprocess(
  (value) => (typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
  z.int().nonnegative(),
);
const word = text
  .trim()
  .toLowerCase()
  .overwrite((value) => value.replace(/[\s-]+/g, "_"));

const resultSchema: z.ZodType<AgentResult> = z.object({
  summary: text.optional(),
  verdict: word.pipe(z.enum(["approve", "request_changes"])).optional(),
  findings: z.array(z.object({ path: text.optional(), line: integer.optional(), body: text })).optional(),
  replies: z
    .array(
      z.object({
        feedback: integer,
        outcome: word.pipe(z.enum(["fixed", "declined", "answered"])),
        body: text.default(""),
      }),
    )
    .optional(),
  blocked: z
    .object({
      kind: text
        .trim()
        .default("")
        .transform((kind) => kind || "needs_input"),
      reason: text,
    })
    .optional(),
  pr: z.object({ title: text.optional(), body: text.optional() }).optional(),
  commit_message: text.optional(),
});

/** Reads what the agent reported. No file, or an empty one, is an empty result. */
export async function readResult(path: string): Promise<AgentResult> {
  return parseResult(await readSource(path));
}

/** Whether there is a result that is valid and not blank. */
export async function hasResult(path: string): Promise<boolean> {
  try {
    const source = await readSource(path);
    parseResult(source);
    return source !== "";
  } catch {
    return false;
  }
}

async function readSource(path: string): Promise<string> {
  return new TextDecoder().decode(await readBytes(path)).trim();
}

export function parseResult(source: string): AgentResult {
  const parsed = resultSchema.safeParse(source ? parseJson(source) : {});
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 5)
    .map((issue) => `${z.core.toDotPath(issue.path) || "top level"}: ${issue.message}`);
  throw new Error(`The result file is not valid. ${faults.join("; ")}`);
}

function parseJson(source: string): unknown {
  try {
    // Models write null for a key that they mean to leave out.
    return JSON.parse(source, (_key, value: unknown) => value ?? undefined) ?? {};
  } catch (error) {
    throw new Error(`The result file is not JSON: ${messageOf(error)}`);
  }
}

async function readBytes(path: string): Promise<Uint8Array> {
  const entry = await unlessMissing(lstat(path));
  if (!entry) return new Uint8Array();
  if (!entry.isFile() || !(await isRealFolder(dirname(path)))) {
    throw new Error("The result file must be a regular file, not a link, pipe or folder.");
  }
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
  const bytes = await buffer(file.createReadStream({ end: LIMITS.resultBytes }));
  if (bytes.length > LIMITS.resultBytes) {
    throw new Error(`The result file is larger than the limit of ${LIMITS.resultBytes} bytes.`);
  }
  return bytes;
}
