import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { change } from "../lib/live.js";

const REFRESH_MS = 2500;

let shown = 0;
let timer: number | undefined;

/** An agent's steps are no events of the board's. One timer serves all the tiles. */
function keepFresh(): () => void {
  if (shown++ === 0) timer = window.setInterval(() => document.hidden || change.set(null), REFRESH_MS);
  return () => {
    if (--shown === 0) clearInterval(timer);
  };
}

export function Doing({ text }: { text: string | null }): JSX.Element {
  useEffect(keepFresh, []);
  return (
    <p class="doing" title={text ?? undefined} dir="auto">
      {text ?? "Working…"}
    </p>
  );
}
