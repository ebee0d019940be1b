import { Hono, type MiddlewareHandler } from "hono";
import { z } from "zod";
import { installationJson, repositoryJson, userJson } from "../payloads.js";
import { found, invalid } from "../refusal.js";
import { timestamp } from "../site.js";
import { bearer, input, numberParam, page, type Services } from "./context.js";

const narrowing = z.object({
  repository_ids: z.array(z.number()).optional(),
  repositories: z.array(z.string()).optional(),
  permissions: z.record(z.string(), z.enum(["read", "write"])).optional(),
});

/** The routes that take the App's JWT. */
export function appRoutes({ site, access, directory }: Services): Hono {
  const asApp: MiddlewareHandler = async (c, next) => {
    await access.verifyApp(bearer(c));
    await next();
  };
  return new Hono()
    .use("/app/*", asApp)
    .get("/app", (c) => {
      const { id, slug, owner, permissions, events } = site.app;
      const links = { html_url: `${site.url}/apps/${slug}` };
      return c.json({
        id,
        slug,
        name: slug,
        owner:
          owner === null ? { id: 1, slug: "enterprise", name: "Enterprise" } : userJson(site, owner, "Organization"),
        client_id: site.app.clientId,
        permissions,
        events,
        installations_count: directory.installations.size,
        ...links,
      });
    })
    .get("/app/installations", (c) =>
      c.json(page(c, [...directory.installations.values()]).map((each) => installationJson(site, each))),
    )
    .post("/app/installations/:id/access_tokens", async (c) => {
      const installation = found(directory.installations.get(numberParam(c, "id")));
      const { repository_ids = [], repositories = [], permissions } = await input(c, narrowing);
      const reachable = directory.repositoriesOf(installation);
      const chosen = [...repository_ids, ...repositories].map(
        (wanted) =>
          reachable.find((repo) => repo.id === wanted || repo.name === wanted) ??
          invalid(`The repository ${wanted} does not exist or is not accessible to the installation`),
      );
      const grant = access.mint(installation, chosen.length > 0 ? chosen.map((repo) => repo.id) : null, permissions);
      return c.json(
        {
          token: grant.token,
          expires_at: timestamp(grant.expiresAt),
          permissions: grant.permissions,
          repository_selection: "selected",
          repositories: grant.repositoryIds ? chosen.map(repositoryJson) : undefined,
        },
        201,
      );
    })
    .get("/repos/:owner/:name/installation", asApp, (c) => {
      const repo = directory.find(`${c.req.param("owner")}/${c.req.param("name")}`);
      return c.json(installationJson(site, found(repo?.installation)));
    });
}
