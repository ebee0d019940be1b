/** The stream of events, and what the page makes of it. */
import type { Pauses } from "../../core/rules/repos/pauses.js";
import type { News } from "../../core/views/narrate.js";
import { sessionProof } from "./api.js";
import { Cell } from "./cell.js";

const RECONNECT_MS = 2000;

export const connection = new Cell<"connecting" | "live" | "lost">("connecting");
/** Set whenever the server may know something new: to the card's id, or to null for anything. */
export const change = new Cell<number | null>(null);
/** The last move of a card, for screen readers. */
export const lastMove = new Cell("");
const NO_PAUSES: Pauses = { board: false, repos: [] };
export const pauses = new Cell(NO_PAUSES);

/** Returns a function that ends the listening. */
export function listenToServer(): () => void {
  let source: EventSource | undefined;
  let timer: number | undefined;

  function close(): void {
    clearTimeout(timer);
    source?.close();
  }

  function onMessage({ data: text }: MessageEvent<string>): void {
    const { card, title, kind, data } = JSON.parse(text) as News;
    if (kind === "status_changed") lastMove.set(`K${card}, ${title}, is now in ${data.to}.`);
    change.set(card);
  }

  function open(): void {
    close();
    // A browser allows six connections to a server, so tabs in the background give theirs up.
    if (document.hidden) return;
    source = new EventSource(`/api/v1/events?proof=${sessionProof()}`);
    source.addEventListener("message", onMessage);
    source.addEventListener("start", () => pauses.set(NO_PAUSES));
    source.addEventListener("pauses", ({ data }) => {
      pauses.set(JSON.parse(data));
      change.set(null);
    });
    // Not every change is an event: a stopped run's work is saved after its last.
    source.addEventListener("changed", ({ data }) => {
      for (const card of JSON.parse(data).cards) change.set(card);
    });
    source.addEventListener("reset", () => change.set(null));
    source.addEventListener("open", () => {
      connection.set("live");
      change.set(null);
    });
    // By itself a browser gives up for good at an error status.
    source.addEventListener("error", () => {
      close();
      connection.set("lost");
      timer = window.setTimeout(open, RECONNECT_MS);
    });
  }

  open();
  document.addEventListener("visibilitychange", open);
  return () => {
    document.removeEventListener("visibilitychange", open);
    close();
    connection.set("connecting");
    pauses.set(NO_PAUSES);
  };
}
