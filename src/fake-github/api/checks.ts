import { type Context, Hono } from "hono";
import { z } from "zod";
import type { CheckRun, CommitStatus } from "../model.js";
import { checkRunJson, statusJson, workflowRunJson } from "../payloads.js";
import { found, Refusal } from "../refusal.js";
import type { CheckReport } from "../repository/index.js";
import { byId } from "../repository/state.js";
import { type Env, input, list, numberParam, page } from "./context.js";

const annotation = z.object({
  path: z.string(),
  start_line: z.int(),
  end_line: z.int(),
  annotation_level: z.enum(["notice", "warning", "failure"]),
  message: z.string(),
  title: z.string().optional(),
});
const update = z
  .object({
    name: z.string(),
    status: z.enum(["queued", "in_progress", "completed"]),
    conclusion: z.enum(["success", "failure", "neutral", "cancelled", "skipped", "timed_out", "action_required"]),
    external_id: z.string(),
    details_url: z.string(),
    output: z.object({
      title: z.string(),
      summary: z.string().max(65_535),
      text: z.string().max(65_535).optional(),
      annotations: z.array(annotation).max(50).optional(),
    }),
  })
  .partial();
const creation = update.extend({ name: z.string(), head_sha: z.hash("sha1") });

function report({ output, external_id, details_url, ...rest }: z.infer<typeof update>): CheckReport {
  return { ...rest, ...output, externalId: external_id, detailsUrl: details_url };
}

function runOf(c: Context<Env>): CheckRun {
  return byId(c.var.repo.checkRuns, numberParam(c, "id"));
}

function latest<T>(items: T[], key: (item: T) => string): T[] {
  return [...new Map(items.map((item) => [key(item), item])).values()];
}

function combinedState(statuses: CommitStatus[]): string {
  if (statuses.some(({ state }) => state === "failure" || state === "error")) return "failure";
  return statuses.length > 0 && statuses.every(({ state }) => state === "success") ? "success" : "pending";
}

export const checkRoutes = new Hono<Env>()
  .post("/check-runs", async (c) => {
    const { repo } = c.var;
    const { head_sha, name, ...rest } = await input(c, creation);
    return c.json(checkRunJson(repo, repo.checkRun(head_sha, { ...report(rest), name, app: repo.site.app.slug })), 201);
  })
  .get("/check-runs/:id", (c) => c.json(checkRunJson(c.var.repo, runOf(c))))
  .patch("/check-runs/:id", async (c) => {
    const { repo } = c.var;
    const run = runOf(c);
    if (run.app !== repo.site.app.slug) throw new Refusal(403, "The check run belongs to another App");
    return c.json(checkRunJson(repo, repo.updateCheckRun(run.id, report(await input(c, update)))));
  })
  .get("/check-runs/:id/annotations", (c) => list(c, runOf(c).annotations, (_, each) => ({ title: null, ...each })))
  .get("/commits/:ref{.+}/check-runs", (c) => {
    const { repo } = c.var;
    const sha = repo.resolve(c.req.param("ref"));
    const { check_name: name, status, filter } = c.req.query();
    const all = repo.checkRuns.filter((run) => run.sha === sha && (!name || run.name === name));
    const runs = (filter === "all" ? all : latest(all, (run) => `${run.suiteId} ${run.name}`))
      .filter((run) => !status || run.status === status)
      .sort((a, b) => b.id - a.id);
    return c.json({ total_count: runs.length, check_runs: page(c, runs).map((run) => checkRunJson(repo, run)) });
  })
  .get("/commits/:ref{.+}/status", (c) => {
    const sha = c.var.repo.resolve(c.req.param("ref"));
    const all = c.var.repo.statuses.filter((status) => status.sha === sha);
    const current = latest(all, (status) => status.context);
    const statuses = page(c, current).map(statusJson);
    return c.json({ sha, state: combinedState(current), total_count: current.length, statuses });
  })
  .get("/actions/runs", (c) => {
    const { repo } = c.var;
    const runs = repo.workflowRuns.filter(({ sha }) => sha === (c.req.query("head_sha") ?? sha)).reverse();
    return c.json({ total_count: runs.length, workflow_runs: page(c, runs).map((run) => workflowRunJson(repo, run)) });
  })
  .get("/actions/jobs/:id/logs", (c) => {
    const { site, id } = c.var.repo;
    const run = runOf(c);
    found(run.log);
    return c.redirect(`${new URL(c.req.url).origin}/_logs/${id}/${run.id}?until=${site.now() + 60_000}`);
  });
