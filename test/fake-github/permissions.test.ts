import { Hono } from "hono";
import { expect, test } from "vitest";
import { createApi } from "../../src/fake-github/api/index.js";
import { allows, ROUTE_PERMISSIONS, routeName, routePermissions } from "../../src/fake-github/api/permissions.js";
import { createApp } from "../../src/fake-github/app.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { MANIFEST } from "../../src/github/manifest.js";
import { folderWith } from "../config/scratch.js";

function holding(permissions) {
  const github = new FakeGitHub({ dir: folderWith({}) });
  const repo = github.createRepository("acme/widgets");
  github.app.permissions = permissions;
  const headers = { authorization: `token ${github.token("acme")}` };
  const call = (url, body) => github.fetch(url, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) });
  return { github, repo, call };
}

test("the stand-in's App is that of app.yml, so app.yml covers every call that it lets through", () => {
  const { permissions, events } = createApp();
  expect({ permissions, events }).toEqual({
    permissions: MANIFEST.default_permissions,
    events: MANIFEST.default_events,
  });
  expect(Object.values(ROUTE_PERMISSIONS).filter((accepted) => !allows(permissions, accepted))).toEqual([]);
});

test("every route that takes a token for a repository has an entry", () => {
  const names = createApi({ site: { app: createApp() } })
    .routes.filter(({ method, path }) => method !== "ALL" && /^\/repos\/(?!.*\/installation$)/.test(path))
    .map(routeName);
  expect(names).toContain("GET /pulls/:number");
  expect(names.filter((name) => !ROUTE_PERMISSIONS[name])).toEqual([]);
});

test("a route with no entry is an error", async () => {
  const api = new Hono()
    .onError((error, c) => c.text(error.message, 500))
    .use(routePermissions)
    .get("/tags", (c) => c.json([]));
  expect(await (await api.request("/tags")).text()).toBe("GET /tags has no entry in permissions.ts");
});

test("reading does not allow writing, and the refusal names what would", async () => {
  const { repo, call } = holding({ issues: "read" });
  expect((await call(`${repo.apiUrl}/issues`)).status).toBe(200);
  const refused = await call(`${repo.apiUrl}/issues`, { title: "No" });
  expect([refused.status, refused.headers.get("x-accepted-github-permissions")]).toEqual([403, "issues=write"]);
  expect((await refused.json()).message).toBe("Resource not accessible by integration");
  expect(repo.numbered).toEqual([]);
});

test("GraphQL refuses in its errors", async () => {
  const { github, call } = holding({ pull_requests: "write" });
  const query = 'mutation { resolveReviewThread(input: {threadId: "T"}) { thread { id } } }';
  const { errors } = await (await call(`${github.url}/api/graphql`, { query })).json();
  expect(errors).toEqual([{ type: "FORBIDDEN", message: "Resource not accessible by integration" }]);
});
