import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** As the widest text of a chart is set in plots.css. */
const LABEL_FONT = "500 12px";

let pen: CanvasRenderingContext2D | null = null;

/** In pixels. */
export function widestOf(labels: string[]): number {
  pen ??= document.createElement("canvas").getContext("2d");
  if (pen) pen.font = `${LABEL_FONT} ${getComputedStyle(document.body).fontFamily}`;
  return Math.ceil(Math.max(0, ...labels.map((label) => pen?.measureText(label).width ?? 0)));
}

/** The width is 0 until the box is on the page. */
export function useWidth(): [box: RefObject<HTMLDivElement>, width: number] {
  const box = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(box.current?.clientWidth ?? 0));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return [box, width];
}
