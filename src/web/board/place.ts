/** Brings a reader who comes back to the board to where they were. */

import { useLayoutEffect } from "preact/hooks";
import { endSitting } from "../desk/sitting.js";
import { useOldScroll } from "../lib/router.js";
import { focusCard, focusedCard } from "./keys.js";

interface Place {
  address: string;
  top: number;
  /** Each column scrolls by itself on a wide screen. */
  columns: [name: string, top: number][];
  card: number | undefined;
}

let last: Place | undefined;

const listOf = (name: string): Element | null => document.querySelector(`[data-column="${name}"] > ul`);

function note(): void {
  if (location.pathname !== "/") return;
  const names = [...document.querySelectorAll<HTMLElement>("[data-column]")].map(({ dataset }) => dataset.column ?? "");
  last = {
    address: location.search,
    top: scrollY,
    columns: names.map((name) => [name, listOf(name)?.scrollTop ?? 0]),
    card: focusedCard(),
  };
}

function restore({ top, columns, card }: Place): void {
  for (const [name, columnTop] of columns) listOf(name)?.scrollTo({ top: columnTop });
  scrollTo({ top });
  if (card !== undefined) focusCard(card, { preventScroll: true });
}

export function useLastPlace(isDrawn: boolean): void {
  useOldScroll(isDrawn);
  useLayoutEffect(() => {
    if (!isDrawn) return undefined;
    if (last?.address === location.search) restore(last);
    const reached = endSitting();
    if (reached !== undefined) focusCard(reached);
    const listening = new AbortController();
    for (const event of ["scroll", "click"]) addEventListener(event, note, { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, [isDrawn]);
}
