/** Signing in to the App, and the calls that take a person's token. The page lets a browser be anyone. */

import { type Context, Hono } from "hono";
import { html } from "hono/html";
import { z } from "zod";
import { installationJson, repositoryJson, userJson } from "../payloads.js";
import { found, Refusal } from "../refusal.js";
import type { StandInRepository } from "../repository/index.js";
import { bearer, input, numberParam, page, type Services } from "./context.js";
import { webPage } from "./pages.js";

const exchange = z.object({
  client_id: z.string(),
  client_secret: z.string(),
  code: z.string().optional(),
  refresh_token: z.string().optional(),
});

/** GitHub tells of these inside a 200. */
const oauthError = (c: Context, error: string, error_description: string): Response =>
  c.json({ error, error_description, error_uri: "https://docs.github.com/apps" });

function withPermissions(repo: StandInRepository, login: string): object {
  const role = repo.roleOf(login) ?? "read";
  const push = role !== "read" && role !== "triage";
  return { ...repositoryJson(repo), permissions: { admin: role === "admin", push, pull: true } };
}

export function peopleRoutes({ site, directory, userTokens }: Services): Hono {
  const { app } = site;
  const reposOf = (login: string): StandInRepository[] =>
    [...directory.repositories.values()].filter((repo) => repo.installation && repo.roleOf(login));

  function caller(c: Context): string {
    const login = userTokens.use("token", bearer(c));
    if (!login) throw new Refusal(401, "Bad credentials");
    return login;
  }

  return new Hono()
    .on(["GET", "POST"], "/login/oauth/authorize", async (c) => {
      const { client_id, redirect_uri = "", state = "" } = c.req.query();
      found(client_id === app.clientId || null);
      if (!app.callbackUrls.includes(redirect_uri))
        return webPage(c, "The redirect_uri is not associated with this application", html``, 422);
      if (c.req.method === "POST") {
        const login = String((await c.req.parseBody()).login ?? "");
        const answer: Record<string, string> = login
          ? { code: userTokens.issue("code", login) }
          : { error: "access_denied" };
        return c.redirect(`${redirect_uri}?${new URLSearchParams({ ...answer, state })}`);
      }
      const logins = new Set([...directory.repositories.values()].flatMap(({ roles }) => [...roles.keys()]));
      const choices = [...logins].map(
        (login) => html`<p><button name="login" value="${login}">Be ${login}</button></p>`,
      );
      return webPage(c, `Authorize ${app.slug}`, html`<form method="post">${choices}<button>Cancel</button></form>`);
    })
    .post("/login/oauth/access_token", async (c) => {
      const { client_id, client_secret, code, refresh_token = "" } = await input(c, exchange);
      if (client_id !== app.clientId || client_secret !== app.clientSecret)
        return oauthError(c, "incorrect_client_credentials", "The client ID or secret is wrong.");
      const login = code === undefined ? userTokens.use("refresh", refresh_token) : userTokens.use("code", code);
      if (login) return c.json(userTokens.pairFor(login));
      return oauthError(
        c,
        code === undefined ? "bad_refresh_token" : "bad_verification_code",
        "It is wrong, or too old.",
      );
    })
    .get("/user", (c) => c.json(userJson(site, caller(c))))
    .get("/user/installations", (c) => {
      const all = [...new Set(reposOf(caller(c)).flatMap(({ installation }) => installation ?? []))];
      return c.json({
        total_count: all.length,
        installations: page(c, all).map((each) => installationJson(site, each)),
      });
    })
    .get("/user/installations/:id/repositories", (c) => {
      const login = caller(c);
      const all = reposOf(login).filter(({ installation }) => installation?.id === numberParam(c, "id"));
      if (found(all[0]).installation?.suspendedAt) throw new Refusal(403, "This installation has been suspended");
      return c.json({
        total_count: all.length,
        repositories: page(c, all).map((repo) => withPermissions(repo, login)),
      });
    })
    .get("/repos/:owner/:name", (c, next) => {
      if (!bearer(c).startsWith("ghu_")) return next();
      const login = caller(c);
      const repo = found(directory.find(`${c.req.param("owner")}/${c.req.param("name")}`));
      return c.json(withPermissions(found(repo.isPublic || repo.roleOf(login) ? repo : null), login));
    });
}
