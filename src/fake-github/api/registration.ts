/** The manifest flow, with pages for a browser. It registers the stand-in's one App, which keeps its slug. */
import { randomBytes } from "node:crypto";
import { Hono } from "hono";
import { html } from "hono/html";
import { z } from "zod";
import { found } from "../refusal.js";
import type { Services } from "./context.js";
import { webPage } from "./pages.js";

const HOUR = 3_600_000;

const hookUrl = z
  .url()
  .refine((url) => !/^\w+:\/\/(localhost|127\.|\[::1\])/.test(url), "is not on the public Internet");

const manifestSchema = z
  .strictObject({
    name: z.string().max(34).optional(),
    description: z.string().optional(),
    url: z.url(),
    redirect_url: z.url(),
    callback_urls: z.array(z.url()).max(10).default([]),
    setup_url: z.url().optional(),
    setup_on_update: z.boolean().optional(),
    public: z.boolean().optional(),
    hook_attributes: z.strictObject({ url: hookUrl, active: z.boolean().optional() }).optional(),
    default_events: z.array(z.string()).default([]),
    default_permissions: z.record(z.string(), z.enum(["read", "write"])).default({}),
  })
  .refine((given) => given.hook_attributes || given.default_events.length === 0, "Events need a hook");

interface Draft {
  manifest: z.infer<typeof manifestSchema>;
  state: string | undefined;
  until: number;
}

function take(drafts: Map<string, Draft>, key: string, now: number): Draft {
  const draft = drafts.get(key);
  drafts.delete(key);
  return found(draft && draft.until > now ? draft : null);
}

export function registrationRoutes({ site, directory, install }: Services): Hono {
  const [shown, created] = [new Map<string, Draft>(), new Map<string, Draft>()];
  const installPath = `/apps/${site.app.slug}/installations/new`;
  let setupUrl: string | undefined;

  function keep(drafts: Map<string, Draft>, draft: Draft): string {
    const key = randomBytes(20).toString("hex");
    drafts.set(key, draft);
    return key;
  }

  return new Hono()
    .on("POST", ["/settings/apps/new", "/organizations/:org/settings/apps/new"], async (c) => {
      const { data: manifest, error } = manifestSchema.safeParse(
        JSON.parse(String((await c.req.parseBody()).manifest)),
      );
      if (error) return webPage(c, "Invalid GitHub App configuration", html`<pre>${z.prettifyError(error)}</pre>`, 422);
      const key = keep(shown, { manifest, state: c.req.query("state"), until: site.now() + HOUR });
      const form = html`<p>${manifest.name}, for ${c.req.param("org") ?? "your account"}</p>
<form method="post" action="/settings/apps/${key}"><button>Create GitHub App</button></form>`;
      return webPage(c, "Register an App", form);
    })
    .post("/settings/apps/:key", (c) => {
      const draft = take(shown, c.req.param("key"), site.now());
      const { default_events, default_permissions, redirect_url, setup_url, callback_urls } = draft.manifest;
      Object.assign(site.app, {
        events: default_events,
        permissions: default_permissions,
        callbackUrls: callback_urls,
      });
      setupUrl = setup_url;
      const query = new URLSearchParams({ code: keep(created, draft), ...(draft.state && { state: draft.state }) });
      return c.redirect(`${redirect_url}?${query}`);
    })
    .post("/app-manifests/:code/conversions", (c) => {
      const { manifest } = take(created, c.req.param("code"), site.now());
      const { id, slug, privateKey, webhookSecret, clientId, clientSecret } = site.app;
      const secrets = {
        pem: privateKey,
        client_id: clientId,
        client_secret: clientSecret,
        webhook_secret: manifest.hook_attributes ? webhookSecret : null,
      };
      return c.json({ id, slug, name: manifest.name, html_url: `${site.url}/apps/${slug}`, ...secrets }, 201);
    })
    .get(installPath, (c) => {
      const choices = [...directory.repositories.values()].map(
        ({ fullName }) =>
          html`<p><label><input type="checkbox" name="repo" value="${fullName}" checked> ${fullName}</label></p>`,
      );
      return webPage(c, "Install the App", html`<form method="post">${choices}<button>Install</button></form>`);
    })
    .post(installPath, async (c) => {
      const chosen = (await c.req.formData()).getAll("repo").map((name) => found(directory.find(String(name))));
      for (const repo of chosen) if (!repo.installation) install(repo);
      const { id } = found(chosen[0]?.installation);
      return c.redirect(setupUrl ? `${setupUrl}?installation_id=${id}&setup_action=install` : installPath);
    });
}
