import { useEffect, useLayoutEffect } from "preact/hooks";
import { Cell } from "./cell.js";

export const place = new Cell(new URL(location.href));

let boardQuery = location.pathname === "/" ? location.search : "";
place.listen(({ pathname, search }) => {
  if (pathname === "/") boardQuery = search;
});

/** With the filters and the lengths of columns that it last had. */
export const boardAddress = (): string => `/${boardQuery}`;

const noteScroll = (): void => history.replaceState({ top: scrollY }, "");

/** Once a view is drawn, it is scrolled to where it was before a link was followed or the page reloaded. */
export function useOldScroll(isDrawn: boolean): void {
  useLayoutEffect(() => {
    if (isDrawn) scrollTo({ top: history.state?.top ?? 0 });
  }, [isDrawn]);
}

export function go(to: string, how: "pushState" | "replaceState" = "pushState"): void {
  if (how === "pushState") noteScroll();
  history[how](null, "", to);
  place.set(new URL(location.href));
  if (how === "pushState") scrollTo(0, 0);
}

/** Has plain clicks on the board's own links change the view with no new page. */
export function followLinks(): void {
  // A view is drawn only once it has been read, and then finds its own place again.
  history.scrollRestoration = "manual";
  addEventListener("beforeunload", noteScroll);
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
