/** GitHub's manifest flow, which registers an App from app.yml. */
import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { Octokit } from "octokit";
import { parse } from "yaml";
import { z } from "zod";
import type { Registration } from "../config/saved-app.js";
import type { GitHubUrls } from "../config/server.js";
import { messageOf, Outage, refusal } from "../core/tools/errors.js";
import { NO_RETRIES } from "./client/client.js";
import { statusOf } from "./client/errors.js";
import type { Permissions } from "./inspect.js";

export const MANIFEST: { name: string; default_permissions: Permissions; default_events: string[] } = parse(
  readFileSync(new URL("../../app.yml", import.meta.url), "utf8"),
);

const PATIENCE_MS = 20_000;

const CONVERSION = z.object({
  id: z.int().positive(),
  pem: z.string(),
  webhook_secret: z.string().nullish(),
  // The key is handed over only once, so an answer that lacks these is still taken.
  client_id: z.string().optional(),
  client_secret: z.string().optional(),
  html_url: z.url({ protocol: /^https?$/ }),
});

interface Wishes {
  name: string | undefined;
  homeUrl: string;
  redirectUrl: string;
  setupUrl: string;
  /** Where people come back to from signing in. */
  callbackUrls: string[];
  /** Null where GitHub cannot reach the board. */
  webhookUrl: string | null;
}

export function manifestFor({ name, homeUrl, redirectUrl, setupUrl, callbackUrls, webhookUrl }: Wishes): object {
  const { default_events, ...common } = MANIFEST;
  return {
    ...common,
    // A name is unique on all of GitHub.
    name: name ?? `${common.name}-${randomBytes(3).toString("hex")}`,
    public: false,
    url: homeUrl,
    redirect_url: redirectUrl,
    callback_urls: callbackUrls,
    setup_url: setupUrl,
    setup_on_update: true,
    // GitHub wants a public URL even of an inactive hook, so an App that polls has no hook, and so no events.
    ...(webhookUrl && { hook_attributes: { url: webhookUrl, active: true }, default_events }),
  };
}

export function registrationPage(webUrl: string, organization: string | undefined, state: string): string {
  const owner = organization ? `/organizations/${encodeURIComponent(organization)}` : "";
  return `${webUrl}${owner}/settings/apps/new?${new URLSearchParams({ state })}`;
}

/** Trades the code from GitHub's redirect for the new App's credentials. GitHub does that once. */
export async function convertCode({ apiUrl, webUrl }: GitHubUrls, code: string): Promise<Registration> {
  const octokit = new Octokit({ ...NO_RETRIES, baseUrl: apiUrl });
  const { data } = await octokit
    .request("POST /app-manifests/{code}/conversions", { code, request: { signal: AbortSignal.timeout(PATIENCE_MS) } })
    .catch((error: unknown) => {
      if (statusOf(error) === 404)
        throw refusal("GitHub does not know this code: it was used, or is over an hour old.");
      throw new Outage(`GitHub did not hand over the App's key: ${messageOf(error).replaceAll(code, "…")}`);
    });
  const answer = CONVERSION.safeParse(data);
  if (!answer.success) throw refusal(`${apiUrl} answered without an App's id, key and page.`);
  const { id, pem, webhook_secret, html_url, client_id, client_secret } = answer.data;
  // An App with no hook has no secret, and the webhook endpoint must still refuse strangers.
  const webhookSecret = webhook_secret || randomBytes(32).toString("hex");
  const installUrl = `${webUrl}${new URL(html_url).pathname}/installations/new`;
  return { id, privateKey: pem, webhookSecret, webUrl, installUrl, clientId: client_id, clientSecret: client_secret };
}
