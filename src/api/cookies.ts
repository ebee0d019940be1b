/** How a request shows its session, and that it comes from the board's own page. */

import { hash, timingSafeEqual } from "node:crypto";
import type { Context } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { SESSION_SECONDS, type Session, type Sessions } from "./sessions.js";

/** Browsers share cookies among a host's ports, so two boards there need two names. */
function cookieName({ req }: Context): string {
  const { port } = new URL(req.url);
  return port ? `kanbounce_${port}` : "kanbounce";
}

/** The address that the browser used. A proxy may not pass on its host, and hides its protocol. */
export function originOf({ req }: Context, publicUrl: string | undefined): string {
  const told = req.header("origin") ?? "";
  return new URL(URL.canParse(told) ? told : (publicUrl ?? req.url)).origin;
}

export function setSessionCookie(context: Context, { cookie }: Session, publicUrl: string | undefined): void {
  const secure = originOf(context, publicUrl).startsWith("https:");
  // Strict would keep the cookie from GitHub's redirect back to the board.
  setCookie(context, cookieName(context), cookie, { httpOnly: true, sameSite: "Lax", secure, maxAge: SESSION_SECONDS });
}

export const deleteSessionCookie = (context: Context): void => void deleteCookie(context, cookieName(context));

/** A request with a token has none. An `EventSource` can send no header. */
function credentialsOf(context: Context): { cookie?: string; proof?: string } {
  const { req } = context;
  if (req.header("authorization")?.match(/^bearer /i)) return {};
  return {
    cookie: getCookie(context, cookieName(context)),
    proof: req.header("x-kanbounce-proof") ?? req.query("proof"),
  };
}

const proves = (sessions: Sessions, session: Pick<Session, "id">, proof = ""): boolean =>
  timingSafeEqual(hash("sha256", proof, "buffer"), hash("sha256", sessions.proofOf(session), "buffer"));

/** The session whose cookie a request has. That alone is enough only with a secret of its own, such as a one-time state. */
export const sessionByCookie = (context: Context, sessions: Sessions): Session | undefined =>
  sessions.find(credentialsOf(context).cookie);

/** The session that a request acts in. */
export function sessionOf(context: Context, sessions: Sessions): Session | undefined {
  const session = sessionByCookie(context, sessions);
  return session && proves(sessions, session, credentialsOf(context).proof) ? session : undefined;
}

/** What has become of the session that a browser had. It keeps the proof until it signs out, so that tells of one. */
export function lostSessionOf(context: Context, sessions: Sessions): "no_cookie" | "over" | "new_token" | undefined {
  const { cookie, proof } = credentialsOf(context);
  if (!proof || sessions.find(cookie)) return undefined;
  if (!cookie) return "no_cookie";
  return proves(sessions, { id: sessions.idOf(cookie) }, proof) ? "over" : "new_token";
}

/** Undefined if the request does not say. Browsers send Sec-Fetch-Site only to https and loopback. */
export function isSameOrigin({ req }: Context, publicUrl: string | undefined): boolean | undefined {
  const [site, origin] = [req.header("sec-fetch-site"), req.header("origin")];
  if (site !== undefined) return site === "same-origin";
  if (origin === undefined) return undefined;
  return [req.url, publicUrl].some((url) => url && new URL(url).origin === origin);
}

export const isFromPage = (context: Context, publicUrl: string | undefined): boolean =>
  context.req.header("x-kanbounce") === "1" && isSameOrigin(context, publicUrl) === true;
