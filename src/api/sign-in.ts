/** How a browser signs in, and what its cookie may do. */
import { hash, timingSafeEqual } from "node:crypto";
import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import { deleteCookie, getCookie, setCookie } from "hono/cookie";
import { SignInLink } from "./answers.js";
import { requireToken } from "./auth.js";
import { bodyUpTo } from "./body-limit.js";
import { fields, nonBlank } from "./fields.js";
import { newRoutes, ok } from "./openapi.js";
import { problem } from "./problems.js";
import { bodyOf, check } from "./requests.js";
import { LINK_MINUTES, SESSION_SECONDS, type Sessions } from "./sessions.js";

/** What a signed-in page is told of its board. */
export interface BoardFacts {
  github: "connected" | "none";
  install_url?: string;
  profiles: string[];
  repos: string[];
  demo: boolean;
}

export type SessionAnswer = { signed_in: false } | ({ signed_in: true; proof?: string } & BoardFacts);

export interface SignIn {
  sessions: Sessions;
  token: string;
  /** KANBOUNCE_URL. A proxy may not pass on the host that the browser asked for. */
  publicUrl: string | undefined;
  link(): string;
  facts(): BoardFacts;
}

const SIGN_IN = fields({ code: nonBlank });
const SIGN_IN_BYTES = 1024;

const NOT_FROM_PAGE = "A change made with the cookie must come from the board's own page, with `x-kanbounce: 1`.";
const BAD_CODE = `This link has been used, or is over ${LINK_MINUTES} minutes old, or the server has restarted. Run \`kanbounce signin\` for a new one.`;

/** Browsers share cookies among a host's ports, so two boards there need two names. */
function cookieName({ req }: Context): string {
  const { port } = new URL(req.url);
  return port ? `kanbounce_${port}` : "kanbounce";
}

/** The session whose cookie a request has. That alone is enough only with a secret of its own, such as a one-time state. */
export function sessionByCookie(context: Context, sessions: Sessions): string | undefined {
  return context.req.header("authorization")?.match(/^bearer /i)
    ? undefined
    : sessions.find(getCookie(context, cookieName(context)));
}

/** The session that a request acts in. One with a token has none. An `EventSource` can send no header. */
export function sessionOf(context: Context, sessions: Sessions): string | undefined {
  const id = sessionByCookie(context, sessions);
  const proof = context.req.header("x-kanbounce-proof") ?? context.req.query("proof") ?? "";
  return id && timingSafeEqual(hash("sha256", proof, "buffer"), hash("sha256", sessions.proofOf(id), "buffer"))
    ? id
    : undefined;
}

/** Undefined if the request does not say. Browsers send Sec-Fetch-Site only to https and loopback. */
function isSameOrigin({ req }: Context, publicUrl: string | undefined): boolean | undefined {
  const [site, origin] = [req.header("sec-fetch-site"), req.header("origin")];
  if (site !== undefined) return site === "same-origin";
  if (origin === undefined) return undefined;
  return [req.url, publicUrl].some((url) => url && new URL(url).origin === origin);
}

const isFromPage = (context: Context, { publicUrl }: SignIn): boolean =>
  context.req.header("x-kanbounce") === "1" && isSameOrigin(context, publicUrl) === true;

/** Admits the bearer token or a session's cookie. */
export function requireOperator(signIn: SignIn): MiddlewareHandler {
  const byToken = requireToken(signIn.token);
  return async (context, next) => {
    if (!sessionOf(context, signIn.sessions)) return byToken(context, next);
    const onlyReads = context.req.method === "GET" || context.req.method === "HEAD";
    if (!onlyReads && !isFromPage(context, signIn)) return problem(403, NOT_FROM_PAGE);
    context.header("cache-control", "no-store");
    return next();
  };
}

function isHttps({ req }: Context, publicUrl: string | undefined): boolean {
  return (req.header("origin") ?? publicUrl ?? "").startsWith("https:");
}

export function signInRoutes(signIn: SignIn): OpenAPIHono {
  const { sessions, publicUrl } = signIn;
  const answer = (context: Context, signedIn: boolean, proof?: string): Response => {
    const body: SessionAnswer = signedIn ? { signed_in: true, proof, ...signIn.facts() } : { signed_in: false };
    return context.json(body, 200, { "cache-control": "no-store" });
  };
  const routes = newRoutes();
  routes
    .get("/api/session", (context) => answer(context, sessionOf(context, sessions) !== undefined))
    .post("/api/session", bodyUpTo(SIGN_IN_BYTES), async (context) => {
      if (isSameOrigin(context, publicUrl) === false) return problem(403, "Sign in from the board's own page.");
      const cookie = sessions.begin(check(SIGN_IN, await bodyOf(context.req)).code);
      if (cookie === null) return problem(401, BAD_CODE);
      const replaced = sessionByCookie(context, sessions);
      if (replaced) sessions.end(replaced);
      const secure = isHttps(context, publicUrl);
      // Strict would keep the cookie from GitHub's redirect back to the board.
      setCookie(context, cookieName(context), cookie, {
        httpOnly: true,
        sameSite: "Lax",
        secure,
        maxAge: SESSION_SECONDS,
      });
      return answer(context, true, sessions.proofOf(sessions.find(cookie) ?? ""));
    })
    .delete("/api/session", (context) => {
      if (!isFromPage(context, signIn)) return problem(403, NOT_FROM_PAGE);
      const session = sessionOf(context, sessions);
      if (session) sessions.end(session);
      deleteCookie(context, cookieName(context));
      return answer(context, false);
    });
  return routes.openapi(
    {
      method: "post",
      path: "/api/v1/signin",
      operationId: "createSignInLink",
      summary: "Make a link that signs one browser in",
      // Only for the token, or a session could renew itself for ever.
      middleware: requireToken(signIn.token),
      responses: ok(SignInLink),
    },
    ({ json }) => json({ link: signIn.link(), expires_in: LINK_MINUTES * 60 }),
  );
}
