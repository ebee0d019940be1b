import { type Context, Hono } from "hono";
import { z } from "zod";
import { countLines } from "../git/patch.js";
import type { Pull, Review } from "../model.js";
import { inlineJson, pullJson, pullSummaryJson, reviewJson } from "../payloads.js";
import { found, invalid } from "../refusal.js";
import { byId } from "../repository/state.js";
import { type Env, input, inState, list, numberParam, sorted } from "./context.js";

const STATES = { APPROVE: "approved", REQUEST_CHANGES: "changes_requested", COMMENT: "commented" } as const;

const newPull = z.object({
  title: z.string(),
  head: z.string(),
  base: z.string(),
  body: z.string().nullish(),
  draft: z.boolean().optional(),
});
const pullEdit = newPull
  .pick({ title: true, base: true, body: true })
  .extend({ state: z.enum(["open", "closed"]) })
  .partial();
const inline = z.object({
  path: z.string(),
  body: z.string(),
  line: z.int(),
  start_line: z.int().optional(),
  side: z.enum(["LEFT", "RIGHT"]).optional(),
});
const newReview = z.object({
  event: z.enum(["APPROVE", "REQUEST_CHANGES", "COMMENT"]).optional(),
  body: z.string().optional(),
  commit_id: z.hash("sha1").optional(),
  comments: z.array(inline).default([]),
});

function pullOf(c: Context<Env>): Pull {
  return c.var.repo.pull(numberParam(c, "number"));
}

/** A pending review is seen by its author alone. */
function reviewsOf(c: Context<Env>): Review[] {
  const { number } = pullOf(c);
  return c.var.repo.reviews.filter(
    (review) => review.number === number && (review.state !== "pending" || review.author === c.var.bot),
  );
}

export const pullRoutes = new Hono<Env>()
  .get("/pulls", (c) => {
    const { repo } = c.var;
    const { head = "", base } = c.req.query();
    // GitHub ignores a `head` that does not name its owner.
    const [owner = "", branch] = head.split(":");
    const pulls = inState(c, repo.pulls)
      .filter((pull) => !base || pull.base === base)
      .filter(
        (pull) => !branch || (pull.head === branch && (pull.fork ?? repo.owner).toLowerCase() === owner.toLowerCase()),
      );
    return list(c, sorted(c, pulls, c.req.query("sort") === "updated" ? "asc" : "desc"), pullSummaryJson);
  })
  .post("/pulls", async (c) =>
    c.json(pullJson(c.var.repo, c.var.repo.openPull(c.var.bot, await input(c, newPull))), 201),
  )
  .get("/pulls/comments", (c) => list(c, sorted(c, c.var.repo.inlineComments, "asc"), inlineJson))
  .get("/pulls/comments/:id", (c) =>
    c.json(inlineJson(c.var.repo, byId(c.var.repo.inlineComments, numberParam(c, "id")))),
  )
  .delete("/pulls/comments/:id", (c) => {
    c.var.repo.deleteInlineComment(c.var.bot, numberParam(c, "id"));
    return c.body(null, 204);
  })
  .patch("/pulls/comments/:id", async (c) => {
    const { repo, bot } = c.var;
    const { body } = await input(c, z.object({ body: z.string() }));
    return c.json(inlineJson(repo, repo.editInlineComment(bot, numberParam(c, "id"), body)));
  })
  .get("/pulls/:number", (c) => {
    const { repo } = c.var;
    const pull = pullOf(c);
    const computed = pull.state === "open" && pull.reads++ >= repo.mergeableLag;
    return c.json(pullJson(repo, pull, computed ? repo.site.git.mergeable(repo.id, pull.baseSha, pull.headSha) : null));
  })
  .patch("/pulls/:number", async (c) => {
    const { repo, bot } = c.var;
    const pull = pullOf(c);
    const { state, ...edit } = await input(c, pullEdit);
    repo.editPull(bot, pull.number, edit);
    if (state === "closed") repo.closePull(bot, pull.number);
    if (state === "open") repo.reopenPull(bot, pull.number);
    return c.json(pullJson(repo, pull));
  })
  .get("/pulls/:number/files", (c) =>
    list(c, c.var.repo.changedFiles(pullOf(c)), (_, { path, status, patch }) => {
      const [additions, deletions] = [countLines(patch, "+"), countLines(patch, "-")];
      return {
        filename: path,
        status,
        additions,
        deletions,
        changes: additions + deletions,
        patch: patch || undefined,
      };
    }),
  )
  .post("/pulls/:number/requested_reviewers", async (c) => {
    const pull = pullOf(c);
    const { reviewers } = await input(c, z.object({ reviewers: z.array(z.string()) }));
    c.var.repo.requestReview(c.var.bot, pull.number, reviewers);
    return c.json(pullSummaryJson(c.var.repo, pull), 201);
  })
  .get("/pulls/:number/reviews", (c) => list(c, reviewsOf(c), (repo, review) => reviewJson(repo, review, "rest")))
  .post("/pulls/:number/reviews", async (c) => {
    const { event, body, commit_id, comments } = await input(c, newReview);
    const review = c.var.repo.review(c.var.bot, numberParam(c, "number"), {
      state: event ? STATES[event] : "pending",
      body,
      commitId: commit_id,
      comments: comments.map(({ start_line, ...comment }) => ({ ...comment, startLine: start_line })),
    });
    return c.json(reviewJson(c.var.repo, review, "rest"));
  })
  .get("/pulls/:number/reviews/:id", (c) =>
    c.json(reviewJson(c.var.repo, byId(reviewsOf(c), numberParam(c, "id")), "rest")),
  )
  .get("/pulls/:number/reviews/:id/comments", (c) =>
    list(c, byId(reviewsOf(c), numberParam(c, "id")).comments, inlineJson),
  )
  .get("/pulls/:number/comments", (c) => {
    const { number } = pullOf(c);
    const comments = c.var.repo.inlineComments.filter((comment) => comment.number === number);
    return list(c, sorted(c, comments, "asc"), inlineJson);
  })
  .post("/pulls/:number/comments/:id/replies", async (c) => {
    const { repo, bot } = c.var;
    const { body } = await input(c, z.object({ body: z.string() }));
    const [number, id] = [numberParam(c, "number"), numberParam(c, "id")];
    const root = found(repo.inlineComments.find((comment) => comment.id === id && comment.number === number));
    if (root.inReplyTo) invalid("Replies to replies are not supported");
    return c.json(inlineJson(repo, repo.reply(bot, id, body)), 201);
  });
