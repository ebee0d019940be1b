import type { SessionAnswer, SessionFacts } from "../../api/sign-in.js";
import { call, keepProof, type Problem, sessionProof } from "./api.js";
import { Cell, useCell } from "./cell.js";
import { go } from "./router.js";

const NO_FACTS: SessionFacts = {
  ...{ github: "none", demo: false, login: null, label: { name: "", repo: null, repo_url: null } },
  ...{ profiles: [], repos: [], writable: [], paths: [] },
};
export const DRAFT_PREFIX = "kanbounce-draft";
const WANTED = "kanbounce-wanted";
const WANTED_MS = 3_600_000;
const STATE = "kanbounce-state";

export const session = new Cell<SessionAnswer | "loading" | "unreachable">("loading");
export const signInFault = new Cell<string | null>(null);

export function useSession(): SessionFacts & { github_sign_in: boolean } {
  const known = useCell(session);
  return typeof known !== "string" && known.signed_in ? known : { ...NO_FACTS, github_sign_in: false };
}

/** Whether the viewer can do anything but read. */
export const mayAct = ({ login, writable }: SessionFacts): boolean => login === null || writable.length > 0;

export async function loadSession(): Promise<void> {
  try {
    const proof = sessionProof();
    const now = await call<SessionAnswer>("GET", "/api/session");
    // The answer is about a session that was left or replaced meanwhile.
    if (proof !== sessionProof()) return loadSession();
    // A link that failed while the browser was signed in is not why it is signed out later.
    if (now.signed_in && !now.ended) signInFault.set(null);
    if (JSON.stringify(now) !== JSON.stringify(session.value)) session.set(now);
  } catch (problem) {
    if (session.value !== "loading") return;
    const { status, message } = problem as Problem;
    signInFault.set(status === 0 ? null : message);
    session.set("unreachable");
  }
}

/** For the tab in which the sign-in ends, which may be another. */
export function rememberWanted(): void {
  const { pathname, search } = location;
  if (pathname !== "/" || search)
    localStorage.setItem(WANTED, JSON.stringify({ path: pathname + search, at: Date.now() }));
}

function takeWanted(): string {
  const wanted: { path: string; at: number } | null = JSON.parse(localStorage.getItem(WANTED) ?? "null");
  localStorage.removeItem(WANTED);
  return wanted && Date.now() - wanted.at < WANTED_MS ? wanted.path : "/";
}

export async function leaveForGitHub(): Promise<void> {
  const { url, state } = await call<{ url: string; state: string }>("POST", "/api/session/github/start", {});
  sessionStorage.setItem(STATE, state);
  location.assign(url);
}

/** Without the state that this tab kept, the code could be a stranger's, to have the visitor act in their name. */
function codeFromGitHub(query: URLSearchParams): string {
  const [state, code] = [sessionStorage.getItem(STATE), query.get("code")];
  sessionStorage.removeItem(STATE);
  if (state === null || query.get("state") !== state)
    throw new Error("This sign-in was not begun in this tab. Try again.");
  if (code) return code;
  throw new Error(
    `GitHub did not sign you in: ${query.get("error_description") ?? query.get("error") ?? "it gave no code"}.`,
  );
}

async function spendCode({ pathname, searchParams, hash }: URL): Promise<void> {
  const [path, code] =
    pathname === "/signin/github"
      ? ["/api/session/github", codeFromGitHub(searchParams)]
      : ["/api/session", hash.slice(1)];
  if (code) keepProof((await call<{ proof: string }>("POST", path, { code })).proof);
}

/** Spends the code in the address, if there is one. */
export async function signIn(): Promise<void> {
  const url = new URL(location.href);
  if (url.pathname.startsWith("/signin")) {
    go(takeWanted(), "replaceState");
    await spendCode(url).catch(({ message }: Error) => signInFault.set(message));
  }
  await loadSession();
}

/** The page is loaded anew, so that no draft or notice is left for the next person. */
export async function signOut(): Promise<void> {
  const [proof, leaving] = [sessionProof(), call("DELETE", "/api/session")];
  // At once, since a tab that showed the proof of a session that is over would be told that it had run out.
  keepProof("");
  await leaving.catch((problem: Problem) => {
    keepProof(proof);
    throw problem;
  });
  sessionStorage.clear();
  for (const place of Object.keys(localStorage)) if (place.startsWith(DRAFT_PREFIX)) localStorage.removeItem(place);
  location.assign("/");
}
