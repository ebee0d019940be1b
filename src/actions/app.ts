import { Hono } from "hono";
import { bodyUpTo } from "../api/body-limit.js";
import { problem } from "../api/problems.js";
import { bodyOf } from "../api/requests.js";
import type { WorkflowAnswer } from "../core/intake/workflows/commands.js";
import type { JobClaims, TokenVerifier } from "./oidc.js";
import { type JobEnv, requireJob } from "./sign-in.js";

export const ACTIONS_PATH = "/api/actions";

interface ActionsServices {
  verify: TokenVerifier;
  steer(job: JobClaims, body: unknown): Promise<WorkflowAnswer>;
}

const TURNED_OFF = "This board takes no calls from Actions. It needs GitHub App credentials and KANBOUNCE_URL.";

/** What Actions jobs call. */
export function actionsRoutes(services: ActionsServices | null): Hono<JobEnv> {
  const app = new Hono<JobEnv>();
  if (!services) return app.all("*", () => problem(409, TURNED_OFF));

  return app.post("/commands", requireJob(services.verify), bodyUpTo(), async (context) =>
    context.json(await services.steer(context.var.job, await bodyOf(context.req))),
  );
}
