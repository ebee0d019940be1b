import { useEffect } from "preact/hooks";
import { Cell } from "./cell.js";

export const place = new Cell(new URL(location.href));

let boardQuery = location.pathname === "/" ? location.search : "";
place.listen(({ pathname, search }) => {
  if (pathname === "/") boardQuery = search;
});

/** With the filters and the lengths of columns that it last had. */
export const boardAddress = (): string => `/${boardQuery}`;

export function go(to: string, how: "pushState" | "replaceState" = "pushState"): void {
  history[how](null, "", to);
  place.set(new URL(location.href));
  if (how === "pushState") scrollTo(0, 0);
}

/** Has plain clicks on the board's own links change the view with no new page. */
export function followLinks(): void {
  // The board is drawn only once it has been read, and then finds its own place again.
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => place.set(new URL(location.href)));
  addEventListener("click", (event) => {
    const href = (event.target as Element).closest("a")?.getAttribute("href");
    if (!href?.startsWith("/") || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(href);
  });
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · kanbounce`;
  }, [title]);
}
