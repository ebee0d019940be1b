import { Hono } from "hono";
import { z } from "zod";
import { found, invalid } from "../refusal.js";
import { byId } from "../repository/state.js";
import { type Env, input } from "./context.js";

const sha = z.string().regex(/^[0-9a-f]{40}$/);
const person = z.object({ name: z.string(), email: z.string() });
const commit = z.object({
  message: z.string().min(1),
  tree: sha,
  parents: z.array(sha).default([]),
  author: person.optional(),
  committer: person.optional(),
});

/** The git data API. The signature is only a header: nothing here can verify one. */
export const commitRoutes = new Hono<Env>()
  .post("/git/commits", async (c) => {
    const { repo, bot } = c.var;
    const { site } = repo;
    const { message, tree, parents, ...given } = await input(c, commit);
    const { hostname } = new URL(site.url);
    const verified = repo.signsCommits && !given.author && !given.committer;
    const author = given.author ?? {
      name: bot,
      email: `${site.idOf("account", bot)}+${bot}@users.noreply.${hostname}`,
    };
    const committer = verified ? { name: "GitHub", email: `noreply@${hostname}` } : (given.committer ?? author);
    const stamp = ({ name, email }: typeof author): string =>
      `${name} <${email}> ${Math.floor(site.now() / 1000)} +0000`;
    const headers = [
      `tree ${tree}`,
      ...parents.map((parent) => `parent ${parent}`),
      `author ${stamp(author)}`,
      `committer ${stamp(committer)}`,
      ...(verified ? ["gpgsig -----BEGIN PGP SIGNATURE-----\n stand-in\n -----END PGP SIGNATURE-----"] : []),
    ];
    const id = site.git.writeCommit?.(repo.id, `${headers.join("\n")}\n\n${message}`, [tree, ...parents]);
    if (!id) invalid("The tree or a parent does not exist");
    return c.json(
      { sha: id, message, author, committer, verification: { verified, reason: verified ? "valid" : "unsigned" } },
      201,
    );
  })
  .delete("/git/refs/:ref{heads/.+}", (c) => {
    const { repo, bot } = c.var;
    const branch = c.req.param("ref").slice("heads/".length);
    const forbids = ({ type, ruleset_id }: { type: string; ruleset_id: number }): boolean =>
      type === "deletion" && byId(repo.rulesets, ruleset_id).bypass === "never";
    if (repo.rulesOn(branch).some(forbids)) invalid("Repository rule violations found: Cannot delete this branch");
    repo.deleteBranch(bot, branch, { retarget: false });
    return c.body(null, 204);
  })
  .patch("/git/refs/:ref{.+}", async (c) => {
    const { repo, bot } = c.var;
    const ref = `refs/${c.req.param("ref")}`;
    const wanted = await input(c, z.object({ sha, force: z.boolean().default(false) }));
    const before = found(repo.site.git.refs(repo.id).get(ref));
    if (!wanted.force && repo.site.git.mergeBase(repo.id, before, wanted.sha) !== before)
      invalid("Update is not a fast forward");
    repo.site.git.setRef(repo.id, ref, wanted.sha);
    repo.refsMoved(bot);
    return c.json({ ref, object: { type: "commit", sha: wanted.sha } });
  });
