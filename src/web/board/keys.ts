import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

const titlesIn = (root: ParentNode | null): HTMLElement[] => [...(root?.querySelectorAll<HTMLElement>(".title") ?? [])];

function neighbour(tile: Element, key: string): HTMLElement | undefined {
  const columns = [...document.querySelectorAll(".column:has(.tile)")];
  const column = columns.findIndex((each) => each.contains(tile));
  const titles = titlesIn(tile.parentElement);
  const row = titles.findIndex((title) => tile.contains(title));
  if (key === "ArrowDown" || key === "ArrowUp") return titles[row + (key === "ArrowDown" ? 1 : -1)];
  const beside = titlesIn(columns[column + (key === "ArrowRight" ? 1 : -1)] ?? null);
  return beside[row] ?? beside.at(-1);
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select, textarea, dialog")) return;
  const tile = target.closest(".tile");
  if (event.key === "/") document.getElementById("search")?.focus();
  else if (event.key === "n") document.getElementById("new-card")?.click();
  else if (tile && event.key === "m") tile.querySelector<HTMLElement>(".menu-button")?.click();
  else if (tile && event.key.startsWith("Arrow")) neighbour(tile, event.key)?.focus();
  else return;
  event.preventDefault();
}

export function useBoardKeys(): void {
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  // A card that changes column is drawn anew, and the focus follows it there.
  const focused = useRef<string | undefined>();
  focused.current = document.activeElement?.closest<HTMLElement>(".tile")?.dataset.card;
  useLayoutEffect(() => {
    if (focused.current === undefined || document.activeElement !== document.body) return;
    titlesIn(document.querySelector(`[data-card="${focused.current}"]`))[0]?.focus({ preventScroll: true });
  });
}
