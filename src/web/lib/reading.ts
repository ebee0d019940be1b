import { useEffect, useState } from "preact/hooks";
import { call, type Problem } from "./api.js";
import { change } from "./live.js";
import { loadSession } from "./session.js";

/** A hold can end with the clock, and "5 min ago" grows old. */
const IDLE_MS = 20_000;

interface Reading<Answer> {
  /** The last good answer, which stays while a new one is on its way or fails. */
  answer?: Answer;
  problem?: Problem;
}

/** Reads `path`, and again after changes: one request at a time, with a pause of `gapMs` before each. */
export function useReading<Answer>(path: string, { card = 0, gapMs = 300 } = {}): Reading<Answer> {
  const [reading, setReading] = useState<Reading<Answer>>({});
  useEffect(() => {
    let state: "idle" | "due" | "reading" | "outdated" | "ended" = "idle";
    let timer: number | undefined;

    function readIn(ms: number): void {
      clearTimeout(timer);
      timer = window.setTimeout(read, ms);
    }

    function finish(outcome: Reading<Answer>): void {
      if (state === "ended") return;
      // What the viewer may no longer see does not stay on the page.
      const isWithheld = [403, 404].includes(outcome.problem?.status ?? 0);
      setReading(({ answer }) => (isWithheld ? outcome : { answer, ...outcome }));
      if (outcome.problem?.status === 401) void loadSession();
      state = state === "outdated" ? "due" : "idle";
      if (state === "due" || !document.hidden) readIn(state === "due" ? gapMs : IDLE_MS);
    }

    function read(): void {
      state = "reading";
      call<Answer>("GET", `/api/v1${path}`).then(
        (answer) => finish({ answer }),
        (problem: Problem) => finish({ problem }),
      );
    }

    const stopListening = change.listen((changed) => {
      if (card !== 0 && changed !== null && changed !== card) return;
      if (state === "reading") state = "outdated";
      if (state !== "idle") return;
      state = "due";
      readIn(gapMs);
    });
    read();
    return () => {
      state = "ended";
      clearTimeout(timer);
      stopListening();
    };
  }, [path, card, gapMs]);
  return reading;
}
