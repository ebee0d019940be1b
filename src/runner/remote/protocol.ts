/** What the server and a job on Actions say to each other. */

import { z } from "zod";
import type { Brief, ContextFile } from "../../core/model/brief.js";
import type { ProofOrder } from "../../core/model/evidence.js";
import type { Profile, Service } from "../../core/model/settings.js";
import { clip } from "../../core/text/plain.js";
import { parseEntry } from "../../core/tools/hosts.js";
import { LIMITS } from "../../core/tools/limits.js";
import type { SavedStart } from "../git/checkout/start.js";
import type { Tips } from "../git/mirror/mirror.js";
import type { Attachment, Branch } from "../ports/runner.js";
import type { PackedSkill } from "./skills.js";

/** Both sides must have the same version. Raise it with any change to this file's shapes. */
export const PROTOCOL = 3;

/** Files go up in pieces, so that no request is long and a broken one costs little. */
export const PIECE_BYTES = LIMITS.requestBytes;

/** All that a job is given. It names variables, and holds no value of one. */
export interface Assignment {
  runId: number;
  profile: Profile;
  /** The path of each skill, image and `context_dir` is a placeholder, which the prompt has too. */
  brief: Brief;
  prompt: string;
  skills: PackedSkill[];
  images: Attachment[];
  files?: ContextFile[];
  branch: Omit<Branch, "origin">;
  setup: string[] | null;
  verify?: string[] | null;
  proof?: ProofOrder | null;
  services?: Service[] | null;
  sealed?: boolean;
  trustsBase?: boolean;
  checkOnly?: boolean;
  budgetUsd?: number;
  mergeBase: boolean;
  tips: Tips;
  start: SavedStart;
  /** Whether the start needs objects that only the server has. */
  hasStartBundle: boolean;
}

const figure = z.number().min(0).max(1e12);
const usage = z
  .object({
    inputTokens: figure.int().nullable(),
    outputTokens: figure.int().nullable(),
    costUsd: figure.nullable(),
    isCostEstimated: z.boolean().optional(),
  })
  .optional();

const text = z.string().overwrite((given) => clip(given, LIMITS.textCharacters));
const words = z.array(text).max(100).optional();
const refusedHosts = z
  .array(z.string().refine((entry) => parseEntry(entry) !== null))
  .max(100)
  .optional();
const commit = z.string().regex(/^[0-9a-f]{40}$/);

/** A job cannot say `interrupted`, which would let it be started again without end. */
export const handInSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("finished"),
    result: z.unknown(),
    commit,
    draft: z.boolean().optional(),
    verified: z.enum(["passed", "fails_on_base"]).optional(),
    flaky: z.literal(true).optional(),
    outputs: z.object({ work: text, base: text }).optional(),
    /** How the proof, which has held, failed on the base. */
    proofOutput: text.optional(),
    breaksProof: z.boolean().optional(),
    /** The names of those that were uploaded. */
    pictures: z.array(text).max(LIMITS.pictures).optional(),
    unchecked: z.object({ detail: text, remedy: text }).optional(),
    faults: words,
    notes: words,
    refusedHosts,
    usage,
  }),
  z.object({
    kind: z.enum(["failed", "timed_out", "rate_limited", "over_budget", "refused"]),
    error: z.string(),
    remedy: text.optional(),
    /** What the job's agent had done before it failed. */
    commit: commit.optional(),
    draft: z.boolean().optional(),
    notes: words,
    refusedHosts,
    usage,
  }),
]);

export type HandIn = z.output<typeof handInSchema>;
