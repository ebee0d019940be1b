import { constants } from "node:fs";
import { lstat, open } from "node:fs/promises";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { z } from "zod";
import type { AgentResult } from "../../core/model/runs.js";
import { clip, oneLine, paragraphs } from "../../core/text/plain.js";
import { messageOf } from "../../core/tools/errors.js";
import { LIMITS } from "../../core/tools/limits.js";
import { isRealFolder, unlessMissing } from "../tools/files.js";
import { isTable } from "../tools/formats.js";

const MOST_NOTES = 10;
const LONGEST_KEY = 100;

// Too many words, or half a character, are no reason to throw the work away.
const text = z
  .string()
  .overwrite((value) => clip(value.replace(/\0/g, "").replace(/\p{Cs}/gu, "\uFFFD"), LIMITS.textCharacters));
const integer = z.preprocess(
  (value) => (typeof value === "string" && /^\s*\d+\s*$/.test(value) ? Number(value) : value),
  z.int().nonnegative(),
);
const word = text
  .trim()
  .toLowerCase()
  .overwrite((value) => value.replace(/[\s-]+/g, "_"));

const finding = z.object({ path: text.optional(), line: integer.optional(), body: text.regex(/\S/, "it is blank") });
const reply = z.object({
  feedback: integer,
  outcome: word.pipe(z.enum(["fixed", "declined", "answered", "ignored"])),
  body: text.default(""),
});
const kind = text
  .trim()
  .default("")
  .transform((given) => given || "needs_input");

const key = z.union([text, z.number().transform(String)]).pipe(z.string().trim());
const step = z.object({
  key,
  title: text.trim(),
  body: text.default(""),
  after: z.union([z.array(key), key.transform((one) => [one])]).default([]),
  repo: text
    .trim()
    .transform((name) => name || undefined)
    .optional(),
});

export const resultSchema = z.object({
  summary: text.optional().describe("What it did or found. An answerer must give it: its whole answer."),
  verdict: word
    .pipe(z.enum(["approve", "request_changes"]))
    .optional()
    .describe("A reviewer must give it: approve or request_changes."),
  findings: z.array(finding).optional().describe("A reviewer's: [{path, line, body}]."),
  resolved: z
    .array(integer)
    .optional()
    .describe("A reviewer's or an answerer's: the ids of the brief's findings that no longer apply."),
  // With a test dropped, it would be another proof.
  proof: z
    .object({
      command: text.trim().min(1),
      tests: z.union([z.array(text), text.transform((one) => [one])]).default([]),
    })
    .readonly()
    .optional()
    .describe(
      "An author's: {command, tests}. The command passes on its work, and fails on the base with only those files added.",
    ),
  replies: z
    .array(reply)
    .optional()
    .describe("[{feedback, outcome, body}]: an item's id, and fixed, declined, answered or ignored."),
  blocked: z.object({ kind, reason: text }).optional().describe("{kind, reason}, when it needs a person."),
  pr: z
    .object({ title: text.optional(), body: text.optional() })
    .optional()
    .describe("An author's: {title, body} of the pull request."),
  commit_message: text.optional().describe("For what an author left uncommitted."),
  nothing_to_do: text
    .trim()
    .min(1)
    .optional()
    .describe(
      "Why no change is needed, or the answer if the task is a question. With no change made, it finishes the card.",
    ),
  // A plan is taken whole or not at all, since one that lacks a step is another plan.
  plan: z
    .array(step)
    .readonly()
    .transform((steps) => [...steps])
    .optional()
    .describe(
      "A planner's: [{key, title, body, after, repo}], at most 20 steps with no cycle. after lists the keys of earlier steps.",
    ),
  lessons: z
    .array(z.object({ feedback: integer, text }))
    .optional()
    .describe("[{feedback, text}]: up to five rules to propose, each from a person's item."),
  // This list is taken whole or not at all, since an id that was dropped would be a request that is lost.
  act: z
    .array(integer)
    .readonly()
    .transform((ids) => [...ids])
    .optional()
    .describe("A screener must give it: the ids of the items that the author must act on."),
}) satisfies z.ZodType<AgentResult>;

export interface Report {
  result: AgentResult;
  /** A sentence for each value that had the wrong shape, or an unknown key. */
  dropped: string[];
}

const NOT_BLOCKED = /^\s*(false|no|none|null|n\/a|not blocked|)\.?\s*$/i;

/** With no `body`, all of its other words are the body, whatever it calls them. A range of lines goes by its first. */
function plainFinding(given: unknown): unknown {
  if (!isTable(given)) return typeof given === "string" ? { body: given } : given;
  const { file, path = file, line, body, ...rest } = given;
  const words = Object.values(rest).filter((value) => typeof value === "string");
  return {
    path,
    line: typeof line === "string" ? line.replace(/\s*[-–]\s*\d+\s*$/, "") : line,
    body: body || paragraphs(...words),
  };
}

/** The prompt names a finding as "Finding 7". */
function plainIds(given: unknown): unknown[] {
  if (typeof given === "string") return given.split(",").map((id) => id.replace(/^\s*(finding)?\s*#?/i, ""));
  return [isTable(given) ? given.id : given];
}

/** Shapes whose meaning is plain. To drop one would pass unfinished work as done, or lose a finding. */
function withPlainShapes(json: Record<string, unknown>): Record<string, unknown> {
  const { blocked, findings, resolved } = json;
  const plain = { ...json };
  if (resolved) plain.resolved = [resolved].flat().flatMap(plainIds);
  if (blocked === true) plain.blocked = { reason: typeof json.summary === "string" ? json.summary : "" };
  if (typeof blocked === "string" && !NOT_BLOCKED.test(blocked)) plain.blocked = { reason: blocked };
  if (Array.isArray(findings) || isTable(findings)) plain.findings = [findings].flat().map(plainFinding);
  return plain;
}

/** The valid part of `value`. An object goes whole only if a field that it needs is wrong. */
function validPart(schema: z.ZodType, value: unknown, path: string, dropped: string[]): unknown {
  const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  let parts = value;
  if (inner instanceof z.ZodArray && Array.isArray(value)) {
    const items = value.map((item, at) => validPart(inner.element as z.ZodType, item, `${path}[${at}]`, dropped));
    return items.filter((item) => item !== undefined);
  }
  if (inner instanceof z.ZodObject && isTable(value)) {
    const pathTo = (name: string): string => (path ? `${path}.${name}` : name);
    const given = Object.entries<z.ZodType>(inner.shape).filter(([name]) => value[name] !== undefined);
    const checked = given.map(([name, field]) => [name, validPart(field, value[name], pathTo(name), dropped)]);
    for (const name of Object.keys(value).filter((name) => !Object.hasOwn(inner.shape, name)))
      dropped.push(`${pathTo(clip(oneLine(name), LONGEST_KEY))} was dropped from its result: no such key is known.`);
    parts = Object.fromEntries(checked.filter(([, field]) => field !== undefined));
  }
  const { data, error } = schema.safeParse(parts);
  const [issue] = error?.issues ?? [];
  if (issue) dropped.push(`${path} was dropped from its result: ${[...issue.path, issue.message].join(": ")}.`);
  return data;
}

/** Reads what the agent reported. No file, or an empty one, is an empty result. */
export async function readResult(path: string): Promise<Report> {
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
  return legacyHookDecode(await readBytes(path)).trim();
}

/** Reads a result's text, and throws only if there is no JSON object at all. */
export function parseResult(source: string): Report {
  const json = source ? parseJson(source) : {};
  if (!isTable(json)) throw new Error("The result file is not a JSON object.");
  const dropped: string[] = [];
  const result = validPart(resultSchema, withPlainShapes(json), "", dropped) as AgentResult;
  const more = dropped.length > MOST_NOTES ? [`${dropped.length - MOST_NOTES} more values were dropped.`] : [];
  return { result, dropped: [...dropped.slice(0, MOST_NOTES), ...more] };
}

function parseJson(source: string): unknown {
  try {
    // Models write null for a key that they mean to leave out.
    return JSON.parse(source, (_key, value: unknown) => value ?? undefined) ?? {};
  } catch (error) {
    throw new Error(`The result file is not JSON: ${messageOf(error).replaceAll("\0", "")}`);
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
