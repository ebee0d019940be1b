/** Files that are not in git: LFS objects and attachments. */

import { createHash } from "node:crypto";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { z } from "zod";
import { found, invalid, Refusal } from "../refusal.js";
import type { StandInRepository } from "../repository/index.js";
import { type Env, input, type Services } from "./context.js";

const ATTACHMENT = /https?:\/\/[^/\s]+\/user-attachments\/assets\/([\da-f-]{36})/g;
const LINK_LIFE_MS = 5 * 60_000;

const pointer = z.object({ oid: z.string(), size: z.number() });
const batch = z.object({ operation: z.enum(["download", "upload"]), objects: z.array(pointer).max(100) });

export function fileRoutes({ site, access, directory }: Services): Hono {
  /** Storage takes its signed address, and refuses a token beside it. */
  function storage(c: Context): StandInRepository {
    if (c.req.header("authorization")) throw new Refusal(400, "Only one auth mechanism allowed");
    if (!(site.now() < Number(c.req.query("until")))) throw new Refusal(403, "The link has expired");
    return found(directory.repositories.get(Number(c.req.query("repo"))));
  }
  return (
    new Hono()
      .post("/:owner/:name/info/lfs/objects/batch", async (c) => {
        const grant = access.grantOfLogin(c.req.raw);
        const repo = found(directory.find(`${c.req.param("owner")}/${c.req.param("name").replace(/\.git$/, "")}`));
        if (!access.reaches(grant, repo)) throw new Refusal(404, "Not Found");
        const { operation, objects } = await input(c, batch);
        if (operation === "upload" && grant.permissions.contents !== "write") throw new Refusal(403, "No write access");
        const answers = objects.map(({ oid, size }) => {
          const link = { href: `${site.url}/_lfs/${oid}?repo=${repo.id}&until=${site.now() + LINK_LIFE_MS}` };
          const has = repo.lfsObjects.has(oid);
          if (operation === "upload") return { oid, size, ...(!has && { actions: { upload: link, verify: link } }) };
          return {
            oid,
            size,
            ...(has
              ? { actions: { download: link } }
              : { error: { code: 404, message: "Object does not exist on the server" } }),
          };
        });
        return c.json({ transfer: "basic", objects: answers }, 200, { "content-type": "application/vnd.git-lfs+json" });
      })
      .get("/_lfs/:oid", (c) => c.body(new Uint8Array(found(storage(c).lfsObjects.get(c.req.param("oid"))))))
      .put("/_lfs/:oid", async (c) => {
        const bytes = Buffer.from(await c.req.arrayBuffer());
        if (createHash("sha256").update(bytes).digest("hex") !== c.req.param("oid")) invalid("The checksum is wrong");
        storage(c).lfsObjects.set(c.req.param("oid"), bytes);
        return c.body(null);
      })
      .post("/_lfs/:oid", (c) => c.json({ size: found(storage(c).lfsObjects.get(c.req.param("oid"))).length }))
      // Every repository here is private, and then an installation's token does not open an attachment.
      .get("/user-attachments/assets/:id", (c) => c.notFound())
      .get("/storage/user/:user/files/:id", (c) =>
        c.body(new Uint8Array(found(storage(c).attachments.get(c.req.param("id"))))),
      )
  );
}

/** Adds a `body_html` that has only the post's attachments, under their signed addresses. */
export const renderedBodies: MiddlewareHandler<Env> = async (c, next) => {
  await next();
  if (c.res.status !== 200 || !/\.(html|full)\b/.test(c.req.header("accept") ?? "")) return;
  const { id, site } = c.var.repo;
  const post = (await c.res.json()) as { body?: string | null };
  const images = Array.from(
    (post.body ?? "").matchAll(ATTACHMENT),
    ([, asset]) =>
      `<img src="${site.url}/storage/user/1/files/${asset}?repo=${id}&amp;until=${site.now() + LINK_LIFE_MS}">`,
  );
  c.res = Response.json({ ...post, body_html: images.join("\n") });
};
