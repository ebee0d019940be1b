import { notACardId, parseCardId } from "../../api/card-id.js";

/** `status` is 0 if the server did not answer. */
export class Problem extends Error {
  constructor(
    readonly status: number,
    detail: string,
    /** The field of the call that is at fault. */
    readonly field?: string,
  ) {
    super(detail);
  }
}

/** An earlier try has had its effect under the call's key, so the next try is a new one. */
export class KeySpent extends Problem {
  constructor(detail: string) {
    super(409, detail);
  }
}

const ARRIVED =
  "Your earlier try did arrive, with the words that it had then. Send this only if it should count as well.";

export const PROOF = "kanbounce-proof";

/** The proof goes with the cookie, which other ports of this host are sent too. */
export const sessionProof = (): string => localStorage.getItem(PROOF) ?? "";
export const keepProof = (proof = ""): void => localStorage.setItem(PROOF, proof);

/** A link that has gone dead may never say so. */
const PATIENCE_MS = 120_000;

async function exchange(path: string, request: RequestInit): Promise<{ response: Response; answer: unknown }> {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(path, { ...request, signal: patience.signal });
    // A proxy's error page is not JSON. A success that is not JSON was cut off, or is not the server's.
    return { response, answer: await (response.ok ? response.json() : response.json().catch(() => ({}))) };
  } catch {
    throw new Problem(0, "The server did not answer. Try again once it is back.");
  } finally {
    clearTimeout(timer);
  }
}

export async function call<Answer>(method: "GET" | "POST" | "DELETE", path: string, body?: object): Promise<Answer> {
  const headers = { "x-kanbounce": "1", "x-kanbounce-proof": sessionProof(), "content-type": "application/json" };
  const { response, answer } = await exchange(path, { method, headers, body: JSON.stringify(body) });
  if (response.ok) return answer as Answer;
  const { detail = `The server answered ${response.status}.`, field } = answer as { detail?: string; field?: string };
  throw field === "idempotency_key" ? new KeySpent(ARRIVED) : new Problem(response.status, detail, field);
}

export const post = <Answer>(path: string, body: object = {}): Promise<Answer> => call("POST", `/api/v1${path}`, body);

/** With its `?`, and without the empty values. */
export function queryString(values: Record<string, string | number>): string {
  const given = Object.entries(values).filter(([, value]) => value !== "");
  return given.length === 0 ? "" : `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** The server would refuse a wrong one by the name of the call's field, which no form shows. */
export function cardIdIn(typed: string, field: string): number {
  const id = parseCardId(typed);
  if (id === null) throw new Problem(400, notACardId(typed), field);
  return id;
}
