import type { BoardFacts, SessionAnswer } from "../../api/sign-in.js";
import { call, keepProof, type Problem } from "./api.js";
import { Cell, useCell } from "./cell.js";
import { go } from "./router.js";

const NO_FACTS: BoardFacts = { github: "none", profiles: [], repos: [], demo: false };

export const session = new Cell<SessionAnswer | "loading" | "unreachable">("loading");
export const signInFault = new Cell<string | null>(null);

export function useSession(): BoardFacts {
  const known = useCell(session);
  return typeof known !== "string" && known.signed_in ? known : NO_FACTS;
}

export async function loadSession(): Promise<void> {
  try {
    const now = await call<SessionAnswer>("GET", "/api/session");
    if (JSON.stringify(now) !== JSON.stringify(session.value)) session.set(now);
  } catch {
    if (session.value === "loading") session.set("unreachable");
  }
}

/** Spends the code in the address, if there is one. */
export async function signIn(): Promise<void> {
  if (location.pathname === "/signin") {
    const code = location.hash.slice(1);
    go("/", "replaceState");
    if (code) {
      await call<{ proof: string }>("POST", "/api/session", { code }).then(
        ({ proof }) => keepProof(proof),
        ({ message }: Problem) => signInFault.set(message),
      );
    }
  }
  await loadSession();
}

export async function signOut(): Promise<void> {
  await call("DELETE", "/api/session");
  signInFault.set(null);
  session.set({ signed_in: false });
}
