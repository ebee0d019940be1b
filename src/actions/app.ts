import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { problem } from "../api/problems.js";
import { bodyOf } from "../api/requests.js";
import { LIMITS } from "../core/limits.js";
import type { WorkflowAnswer } from "../core/workflows/commands.js";
import type { JobClaims, TokenVerifier } from "./oidc.js";
import { type JobEnv, requireJob } from "./sign-in.js";

export const ACTIONS_PATH = "/api/actions";

export interface ActionsServices {
  verify: TokenVerifier;
  steer(job: JobClaims, body: unknown): Promise<WorkflowAnswer>;
}

const TURNED_OFF = "This board takes no calls from Actions. It needs GitHub App credentials and KANBOUNCE_URL.";

const tooLarge = (): Response => problem(413, `The body is past the limit of ${LIMITS.requestBytes / 2 ** 20} MB.`);

/** What Actions jobs call. Mount it in the API, which words its errors. */
export function actionsRoutes(services: ActionsServices | null): Hono<JobEnv> {
  const app = new Hono<JobEnv>();
  if (!services) return app.all("*", () => problem(409, TURNED_OFF));
  const limit = bodyLimit({ maxSize: LIMITS.requestBytes, onError: tooLarge });
  return app.post("/commands", requireJob(services.verify), limit, async (context) =>
    context.json(await services.steer(context.var.job, await bodyOf(context.req))),
  );
}
