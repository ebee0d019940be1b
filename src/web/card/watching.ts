/** Whoever watches a live run goes on to the next one. */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { RunView } from "../../core/views/cards.js";
import { focusOutputIn } from "../transcript/scroller.js";

/** The run that is live, or else the last that was while the page was open. */
export function useWatchedId(runs: RunView[]): number | undefined {
  const watched = useRef<number>();
  watched.current = runs.find(({ state }) => state === "running")?.id ?? watched.current;
  return watched.current;
}

function isInView(element: Element | null): boolean {
  const { top = 0, bottom = 0 } = element?.getBoundingClientRect() ?? {};
  return bottom > 0 && top < innerHeight;
}

/** For an entry whose run may end or be replaced. It stays in view if it was, and the focus stays in it. */
export function useKeptPlace({ id, state }: RunView): RefObject<HTMLLIElement> {
  const entry = useRef<HTMLLIElement>(null);
  // Asked while the page still shows the run as it was.
  const [hadFocus, wasInView] = [entry.current?.contains(document.activeElement), isInView(entry.current)];
  useLayoutEffect(() => {
    if (wasInView && !isInView(entry.current?.querySelector(".scroller") ?? entry.current))
      entry.current?.scrollIntoView({ block: "nearest" });
    if (hadFocus && document.activeElement === document.body) focusOutputIn(entry.current);
  }, [id, state]);
  return entry;
}
