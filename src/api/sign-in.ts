/** How a browser signs in: the operator with a one-time link, and anyone else with GitHub. */

import { randomBytes } from "node:crypto";
import type { OpenAPIHono } from "@hono/zod-openapi";
import type { Context, MiddlewareHandler } from "hono";
import type { People } from "../core/ports/people.js";
import type { Viewer } from "../core/rules/repos/rights.js";
import { refusal } from "../core/tools/errors.js";
import type { BoardFacts } from "../core/views/board-facts.js";
import { SignInLink } from "./answers.js";
import { requireToken } from "./auth.js";
import { bodyUpTo } from "./body-limit.js";
import {
  deleteSessionCookie,
  isFromPage,
  isSameOrigin,
  lostSessionOf,
  originOf,
  sessionByCookie,
  sessionOf,
  setSessionCookie,
} from "./cookies.js";
import { fields, nonBlank } from "./fields.js";
import { newRoutes, ok } from "./openapi.js";
import { problem } from "./problems.js";
import { bodyOf, check } from "./requests.js";
import { LINK_MINUTES, SESSION_SECONDS, type Session, type Sessions } from "./sessions.js";
import { FRESH_MS, type Viewers } from "./viewers.js";

/** A view of the page, which checks the state that it kept and then hands the code to the server. */
export const CALLBACK_PATH = "/signin/github";

interface ServerFacts {
  github: "connected" | "none";
  install_url?: string;
  demo: boolean;
}

export type SessionFacts = BoardFacts & ServerFacts;

export type SessionAnswer = {
  github_sign_in: boolean;
  /** Why a browser that has not signed out no longer gets the board. Lost access may come back, so its session goes on. */
  ended?: string;
} & ({ signed_in: false } | ({ signed_in: true; proof?: string } & SessionFacts));

export interface SignIn {
  sessions: Sessions;
  viewers: Viewers;
  token: string;
  /** KANBOUNCE_URL. A proxy may not pass on the host that the browser asked for. */
  publicUrl: string | undefined;
  people(): People | null;
  link(): string;
  facts(viewer: Viewer): SessionFacts;
}

const SIGN_IN = fields({ code: nonBlank });
const SIGN_IN_BYTES = 1024;
const NOT_FROM_PAGE = "A change made with the cookie must come from the board's own page, with `x-kanbounce: 1`.";
const BAD_CODE = `This link has been used, or is over ${LINK_MINUTES} minutes old, or the server has restarted. Run \`kanbounce signin\` for a new one.`;

const RUN_OUT = `Your sign-in has run out, as each does after ${SESSION_SECONDS / 86_400} days`;
const ENDINGS = {
  revoked: "GitHub has ended your sign-in, as it does when the App's authorization is revoked.",
  switched_off: "Your sign-in has ended, since this board no longer has sign-in with GitHub.",
  no_cookie: `${RUN_OUT}, or this browser has dropped its cookie.`,
  over: `${RUN_OUT}, or the board no longer has a record of it.`,
  new_token: "The board's token has changed, which ends every sign-in.",
};

const whyNoViewer = ({ people }: SignIn): string => (people() ? ENDINGS.revoked : ENDINGS.switched_off);

function whyNoSession(context: Context, { sessions }: SignIn): string | undefined {
  const lost = lostSessionOf(context, sessions);
  return lost && ENDINGS[lost];
}

const signInAgain = (why: string): Response => problem(401, `${why} Sign in again.`);

/** Admits the bearer token or a session's cookie, and notes who that is. */
export function requireViewer(signIn: SignIn): MiddlewareHandler {
  const { sessions, viewers, token, publicUrl } = signIn;
  const byToken = requireToken(token);
  return async (context, next) => {
    const session = sessionOf(context, sessions);
    if (!session) {
      const why = whyNoSession(context, signIn);
      return why ? signInAgain(why) : byToken(context, next);
    }
    const onlyReads = context.req.method === "GET" || context.req.method === "HEAD";
    if (!onlyReads && !isFromPage(context, publicUrl)) return problem(403, NOT_FROM_PAGE);
    const viewer = await viewers.of(session, onlyReads ? FRESH_MS.read : FRESH_MS.write);
    if (!viewer) return signInAgain(whyNoViewer(signIn));
    context.set("viewer", viewer);
    await next();
    context.header("cache-control", "no-store, no-transform");
  };
}

export function signInRoutes(signIn: SignIn): OpenAPIHono {
  const { sessions, viewers, publicUrl } = signIn;
  const callbackUrl = (context: Context): string => originOf(context, publicUrl) + CALLBACK_PATH;
  const codeIn = async ({ req }: Context): Promise<string> => check(SIGN_IN, await bodyOf(req)).code;

  const send = (context: Context, body: SessionAnswer): Response =>
    context.json(body, 200, { "cache-control": "no-store" });
  const withGitHub = (): { github_sign_in: boolean } => ({ github_sign_in: signIn.people() !== null });

  async function answer(context: Context, session?: Session, proof?: string): Promise<Response> {
    const viewer = session && (await viewers.of(session));
    if (!viewer) {
      const ended = session ? whyNoViewer(signIn) : whyNoSession(context, signIn);
      return send(context, { signed_in: false, ...withGitHub(), ended });
    }
    const ended = viewers.readsNothing(viewer)
      ? `${viewer.actor.name} can no longer read any of this board's repositories.`
      : undefined;
    return send(context, { signed_in: true, ...withGitHub(), ended, proof, ...signIn.facts(viewer) });
  }

  function begin(context: Context, session: Session): Promise<Response> {
    const replaced = sessionByCookie(context, sessions);
    if (replaced) sessions.end(replaced);
    setSessionCookie(context, session, publicUrl);
    return answer(context, session, sessions.proofOf(session));
  }

  const fromPage: MiddlewareHandler = async (context, next) =>
    isFromPage(context, publicUrl) ? next() : problem(403, NOT_FROM_PAGE);

  const routes = newRoutes();
  routes
    .get("/api/session", (context) => answer(context, sessionOf(context, sessions)))
    .post("/api/session", bodyUpTo(SIGN_IN_BYTES), async (context) => {
      if (isSameOrigin(context, publicUrl) === false) return problem(403, "Sign in from the board's own page.");
      const session = sessions.beginByCode(await codeIn(context));
      return session ? begin(context, session) : problem(401, BAD_CODE);
    })
    .post("/api/session/github/start", fromPage, (context) => {
      const state = randomBytes(24).toString("hex");
      const url = signIn.people()?.authorizeUrl(callbackUrl(context), state);
      if (!url) throw refusal("This board has no sign-in with GitHub yet. `kanbounce doctor` says what to add.");
      return context.json({ url, state });
    })
    .post("/api/session/github", fromPage, bodyUpTo(SIGN_IN_BYTES), async (context) => {
      const session = await viewers.signIn(await codeIn(context), callbackUrl(context));
      return session
        ? begin(context, session)
        : problem(401, "GitHub's code has been used, or is too old. Sign in again.");
    })
    .delete("/api/session", fromPage, (context) => {
      const session = sessionOf(context, sessions);
      if (session) sessions.end(session);
      deleteSessionCookie(context);
      return send(context, { signed_in: false, ...withGitHub() });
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
