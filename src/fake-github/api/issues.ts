import { type Context, Hono } from "hono";
import { z } from "zod";
import { type Issue, REACTIONS } from "../model.js";
import { commentJson, eventJson, issueJson, labelJson, reactionJson, userJson } from "../payloads.js";
import { found, invalid } from "../refusal.js";
import { byId } from "../repository/state.js";
import { type Env, input, inState, list, numberParam, sorted } from "./context.js";

const text = z.object({ body: z.string() });
const newIssue = z.object({ title: z.string(), body: z.string().optional() });
const closing = z.object({ state: z.literal("closed"), state_reason: z.enum(["completed", "not_planned"]).optional() });
const emoji = z.object({ content: z.enum(REACTIONS) });

function issueOf(c: Context<Env>): Issue {
  return c.var.repo.issue(numberParam(c, "number"));
}

/** Reacting twice changes nothing, and answers 200 instead of 201. */
async function react(c: Context<Env>, subjectId: number): Promise<Response> {
  const { repo, bot } = c.var;
  const { content } = await input(c, emoji);
  const known = repo.reactions.find(
    (each) => each.subjectId === subjectId && each.content === content && each.author === bot,
  );
  const reaction = known ?? { id: repo.site.nextId(), subjectId, author: bot, content, createdAt: repo.site.time() };
  if (!known) repo.reactions.push(reaction);
  return c.json(reactionJson(repo, reaction), known ? 200 : 201);
}

function listReactions(c: Context<Env>, subjectId: number): Response {
  const wanted = c.req.query("content");
  const given = c.var.repo.reactions.filter((each) => each.subjectId === subjectId);
  return list(
    c,
    given.filter(({ content }) => content === (wanted ?? content)),
    reactionJson,
  );
}

async function addSubIssue(c: Context<Env>): Promise<Response> {
  const { repo } = c.var;
  const parent = issueOf(c);
  const { sub_issue_id } = await input(c, z.object({ sub_issue_id: z.int() }));
  const { issue: child, owner } = found(repo.site.issuesById.get(sub_issue_id));
  if (owner !== repo.owner) invalid("Sub issue must have the same owner as the parent");
  if (child.parentId) invalid("Sub issue may only have one parent");
  child.parentId = parent.id;
  repo.subIssues.set(parent.number, [...(repo.subIssues.get(parent.number) ?? []), child]);
  return c.json(issueJson(repo, parent), 201);
}

export const issueRoutes = new Hono<Env>()
  .get("/issues", (c) => {
    const wanted = (c.req.query("labels") ?? "").toLowerCase().split(",").filter(Boolean);
    const labelled = c.var.repo.numbered.filter((issue) =>
      wanted.every((name) => issue.labels.some((label) => label.toLowerCase() === name.trim())),
    );
    return list(c, sorted(c, inState(c, labelled), "desc"), issueJson);
  })
  .post("/issues", async (c) => {
    const { repo, bot } = c.var;
    return c.json(issueJson(repo, repo.openIssue(bot, await input(c, newIssue))), 201);
  })
  .patch("/issues/:number", async (c) => {
    const { repo, bot } = c.var;
    repo.closeIssue(bot, issueOf(c).number, (await input(c, closing)).state_reason);
    return c.json(issueJson(repo, issueOf(c)));
  })
  .get("/issues/comments", (c) => {
    const comments = c.var.repo.comments;
    return list(c, c.req.query("sort") ? sorted(c, comments, "desc") : comments, commentJson);
  })
  .get("/issues/comments/:id", (c) => c.json(commentJson(c.var.repo, byId(c.var.repo.comments, numberParam(c, "id")))))
  .patch("/issues/comments/:id", async (c) => {
    const { repo, bot } = c.var;
    const { body } = await input(c, text);
    return c.json(commentJson(repo, repo.editComment(bot, numberParam(c, "id"), body)));
  })
  .delete("/issues/comments/:id", (c) => {
    c.var.repo.deleteComment(c.var.bot, numberParam(c, "id"));
    return c.body(null, 204);
  })
  .get("/issues/:number", (c) => {
    const issue = issueOf(c);
    const closer = issue.closedBy && userJson(c.var.repo.site, issue.closedBy);
    return c.json({ ...issueJson(c.var.repo, issue), closed_by: closer });
  })
  .get("/issues/:number/events", (c) => {
    const events = issueOf(c).events.filter(({ event }) => event !== "cross-referenced");
    return list(c, events, eventJson);
  })
  .get("/issues/:number/timeline", (c) => list(c, issueOf(c).events, eventJson))
  .get("/issues/:number/comments", (c) => {
    const { number } = issueOf(c);
    const comments = c.var.repo.comments.filter((comment) => comment.number === number);
    return list(c, comments, commentJson);
  })
  .post("/issues/:number/comments", async (c) => {
    const { repo, bot } = c.var;
    const { body } = await input(c, text);
    return c.json(commentJson(repo, repo.comment(bot, numberParam(c, "number"), body)), 201);
  })
  .post("/issues/:number/labels", async (c) => {
    const { repo, bot } = c.var;
    const { labels } = await input(c, z.object({ labels: z.array(z.string()) }));
    for (const label of labels) repo.label(bot, numberParam(c, "number"), label);
    return c.json(issueOf(c).labels.map((name) => labelJson(repo, name)));
  })
  .post("/issues/:number/sub_issues", addSubIssue)
  .get("/issues/comments/:id/reactions", (c) => listReactions(c, byId(c.var.repo.comments, numberParam(c, "id")).id))
  .get("/pulls/comments/:id/reactions", (c) =>
    listReactions(c, byId(c.var.repo.inlineComments, numberParam(c, "id")).id),
  )
  .post("/issues/comments/:id/reactions", (c) => react(c, byId(c.var.repo.comments, numberParam(c, "id")).id))
  .post("/pulls/comments/:id/reactions", (c) => react(c, byId(c.var.repo.inlineComments, numberParam(c, "id")).id));
