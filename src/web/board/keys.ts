/** The keys that go from card to card. */

import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { isShortcut } from "../lib/shortcuts.js";

const STEPS: Record<string, number> = { arrowdown: 1, j: 1, arrowup: -1, k: -1 };
const SIDES: Record<string, number> = { arrowright: 1, arrowleft: -1 };

export const titlesIn = (root?: ParentNode | null): HTMLElement[] => [
  ...(root?.querySelectorAll<HTMLElement>("[data-card]:not(.gone) .title") ?? []),
];

export const focusedCard = (): number | undefined =>
  Number(document.activeElement?.closest<HTMLElement>("[data-card]")?.dataset.card) || undefined;

export function focusCard(id: number, options?: FocusOptions): void {
  document.querySelector<HTMLElement>(`[data-card="${id}"]:not(.gone) .title`)?.focus(options);
}

function beside(tile: Element, way: number): HTMLElement | undefined {
  const columns = [...document.querySelectorAll(".column:has(.tile)")];
  const column = columns.findIndex((each) => each.contains(tile));
  const row = titlesIn(tile.parentElement).findIndex((title) => tile.contains(title));
  const titles = column < 0 ? [] : titlesIn(columns[column + way]);
  return titles[row] ?? titles.at(-1);
}

/** In the order of the page, so that the list leads on to the columns. */
function along(tile: Element, way: number): HTMLElement | undefined {
  const cards = [...document.querySelectorAll("[data-card]")];
  const at = cards.indexOf(tile);
  const onwards = way > 0 ? cards.slice(at + 1) : cards.slice(0, at).reverse();
  return onwards.find((card) => !card.matches(".gone"))?.querySelector<HTMLElement>(".title") ?? undefined;
}

function onKey(event: KeyboardEvent): void {
  if (!isShortcut(event)) return;
  const key = event.key.toLowerCase();
  const [target, step, side] = [event.target as Element, STEPS[key], SIDES[key]];
  const tile = target.closest("[data-card]");
  if (tile && step) along(tile, step)?.focus();
  else if (tile && side) beside(tile, side)?.focus();
  else if (key === "j") titlesIn(document)[0]?.focus();
  else if (key === "enter" && target.matches("body, main")) titlesIn(document.querySelector(".desk"))[0]?.click();
  else return;
  event.preventDefault();
}

export function useBoardKeys(): void {
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  // A card that changes column is drawn anew, and the focus follows it there.
  const focused = useRef<number | undefined>();
  focused.current = focusedCard();
  useLayoutEffect(() => {
    if (focused.current !== undefined && document.activeElement === document.body)
      focusCard(focused.current, { preventScroll: true });
  });
}
