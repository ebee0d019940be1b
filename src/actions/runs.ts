/** What an agent's job calls. It claims its run by OIDC, and from then on shows the key that it gave with the claim. */

import { type Context, Hono, type MiddlewareHandler } from "hono";
import { z } from "zod";
import { bearerOf } from "../api/auth.js";
import { bodyUpTo } from "../api/body-limit.js";
import { fields, wholeNumber } from "../api/fields.js";
import { bodyOf, check, queryOf } from "../api/requests.js";
import type { Phase } from "../core/model/runs.js";
import { PHASES } from "../core/rules/runs/phases.js";
import type { JobCaller } from "../core/rules/runs/remote.js";
import { LIMITS } from "../core/tools/limits.js";
import type { JobClaims, TokenVerifier } from "./oidc.js";
import { type JobEnv, requireJob } from "./sign-in.js";

export const RUNS_PATH = "/api/actions/runs";

interface RunServices {
  claim(caller: JobCaller, job: JobClaims, protocol: number): Promise<object>;
  /** Throws unless the caller holds a run. */
  identify(caller: JobCaller): unknown;
  heartbeat(caller: JobCaller, phase: Phase | null): void;
  startBundle(caller: JobCaller): ReadableStream;
  /** These three return the offset of the next piece. */
  writeLog(caller: JobCaller, offset: number, piece: Uint8Array): Promise<number>;
  writeBundle(caller: JobCaller, offset: number, piece: Uint8Array): Promise<number>;
  writePicture(caller: JobCaller, number: number, offset: number, piece: Uint8Array): Promise<number>;
  handIn(caller: JobCaller, body: unknown): Promise<boolean>;
}

const CLAIM = z.object({ protocol: z.int(), key: z.string().regex(/^[0-9a-f]{64}$/, "must be 64 hex digits") });
const BEAT = fields({ phase: z.enum(PHASES).optional() });
const PIECE = fields({ offset: wholeNumber(0) });

const callerOf = ({ req }: Context): JobCaller => ({
  ticket: req.param("ticket") ?? "",
  key: bearerOf(req) ?? "",
});

export function runRoutes(verify: TokenVerifier, runs: RunServices): Hono<JobEnv> {
  // Before the body is read, so that a stranger can make the server hold none.
  const holder: MiddlewareHandler = (context, next) => {
    runs.identify(callerOf(context));
    return next();
  };
  type Write = (caller: JobCaller, offset: number, bytes: Uint8Array) => Promise<number>;
  async function piece(context: Context, write: Write): Promise<Response> {
    const { offset } = check(PIECE, queryOf(context.req));
    const bytes = new Uint8Array(await context.req.arrayBuffer());
    return context.json({ next: await write(callerOf(context), offset, bytes) });
  }
  return new Hono<JobEnv>()
    .post("/:ticket/claim", requireJob(verify), bodyUpTo(), async (context) => {
      const { key, protocol } = check(CLAIM, await bodyOf(context.req));
      return context.json(await runs.claim({ ...callerOf(context), key }, context.var.job, protocol));
    })
    .get("/:ticket/start", (context) => context.body(runs.startBundle(callerOf(context))))
    .post("/:ticket/heartbeat", (context) => {
      runs.heartbeat(callerOf(context), check(BEAT, queryOf(context.req)).phase ?? null);
      return context.body(null, 204);
    })
    .put("/:ticket/log", holder, bodyUpTo(), (context) => piece(context, (...call) => runs.writeLog(...call)))
    .put("/:ticket/bundle", holder, bodyUpTo(), (context) => piece(context, (...call) => runs.writeBundle(...call)))
    .put("/:ticket/pictures/:number{[1-9][0-9]?}", holder, bodyUpTo(), (context) =>
      piece(context, (caller, ...rest) => runs.writePicture(caller, Number(context.req.param("number")), ...rest)),
    )
    .post("/:ticket/result", holder, bodyUpTo(2 * LIMITS.resultBytes), async (context) =>
      context.json({ finished: await runs.handIn(callerOf(context), await bodyOf(context.req)) }),
    );
}
