import { Hono } from "hono";
import { GIT_PATH, serveGit } from "../git/smart-http.js";
import { repositoryJson, userJson } from "../payloads.js";
import { found, Refusal } from "../refusal.js";
import { byId } from "../repository/state.js";
import { appRoutes } from "./app.js";
import { checkRoutes } from "./checks.js";
import { commitRoutes } from "./commits.js";
import { type Env, numberParam, page, type Services } from "./context.js";
import { departedIssues } from "./departed.js";
import { fileRoutes, renderedBodies } from "./files.js";
import { graphql } from "./graphql.js";
import { issueRoutes } from "./issues.js";
import { metering } from "./metering.js";
import { observed } from "./observed.js";
import { conversationPages } from "./pages.js";
import { peopleRoutes } from "./people.js";
import { fieldPermissions, routePermissions } from "./permissions.js";
import { pullRoutes } from "./pulls.js";
import { readOnly } from "./read-only.js";
import { registrationRoutes } from "./registration.js";
import { repositoryRoutes } from "./repository.js";

/** A request's path without GitHub Enterprise's prefix, so that both kinds of base URL work. */
export function apiPath(request: Request): string {
  return new URL(request.url).pathname.replace(/^\/api(\/v3)?(?=\/(?!.*\.git\/))/, "");
}

function errorResponse(error: Error): Response {
  if (!(error instanceof Refusal)) return Response.json({ message: `The stand-in broke: ${error}` }, { status: 500 });
  const { status, message } = error;
  const invalid = { message: "Validation Failed", errors: [{ code: "custom", message }] };
  // Git sends credentials only once it is challenged.
  const headers = status === 401 ? { "www-authenticate": 'Basic realm="GitHub"' } : undefined;
  return Response.json(status === 422 ? invalid : { message, status: String(status) }, { status, headers });
}

export function createApi(services: Services): Hono<Env> {
  const { site, access, directory } = services;
  const repository = new Hono<Env>()
    .use(async (c, next) => {
      const { owner, name, repositoryId } = c.req.param() as Record<string, string | undefined>;
      const repo = repositoryId ? directory.repositories.get(Number(repositoryId)) : directory.find(`${owner}/${name}`);
      c.set("repo", found(repo && access.reaches(c.var.grant, repo) ? repo : null));
      await next();
    })
    .use(departedIssues(services))
    .use(readOnly)
    .use(routePermissions)
    .use(renderedBodies)
    .route("/", commitRoutes)
    .route("/", repositoryRoutes)
    .route("/", issueRoutes)
    .route("/", pullRoutes)
    .route("/", checkRoutes);

  return new Hono<Env>({ getPath: apiPath })
    .onError(errorResponse)
    .notFound(() => errorResponse(new Refusal(404, "Not Found")))
    .use(observed)
    .use((c, next) =>
      GIT_PATH.test(c.req.path) ? serveGit(c.req.raw, access, (name) => directory.find(name)) : next(),
    )
    .get("/_logs/:repo/:id", (c) => {
      if (!(site.now() < Number(c.req.query("until")))) throw new Refusal(403, "The link has expired");
      const repo = found(directory.repositories.get(numberParam(c, "repo")));
      return c.text(found(byId(repo.checkRuns, numberParam(c, "id")).log));
    })
    .route("/", registrationRoutes(services))
    .route("/", peopleRoutes(services))
    .route("/", conversationPages(services))
    .route("/", fileRoutes(services))
    .route("/", appRoutes(services))
    .use(metering(services))
    .get("/installation/repositories", (c) => {
      const reached = [...directory.repositories.values()].filter((repo) => access.reaches(c.var.grant, repo));
      return c.json({ total_count: reached.length, repositories: page(c, reached).map(repositoryJson) });
    })
    .get("/users/:login", (c) => c.json(userJson(site, c.req.param("login"))))
    .post("/graphql", fieldPermissions, graphql(services))
    .route("/repos/:owner/:name", repository)
    .route("/repositories/:repositoryId", repository);
}
