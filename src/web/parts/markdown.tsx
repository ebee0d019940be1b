import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Cell, useCell } from "../lib/cell.js";
import { Prose } from "./text.js";

const renderer = new Cell<typeof import("../markdown/render.js") | null>(null);

function loadRenderer(): void {
  if (renderer.value) return;
  import("../markdown/render.js").then(
    (loaded) => renderer.value || renderer.set(loaded),
    // The text is readable without it.
    () => {},
  );
}

function Rendered({ nodes }: { nodes: DocumentFragment }): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => ref.current?.replaceChildren(nodes), [nodes]);
  return <div ref={ref} class="markdown" dir="auto" />;
}

/** Text from a person or an agent. It is shown as typed until the renderer has loaded, and if it is too large. */
export function Markdown({ text }: { text: string }): JSX.Element {
  const loaded = useCell(renderer);
  useEffect(loadRenderer, []);
  const nodes = useMemo(() => loaded?.render(text), [loaded, text]);
  return nodes ? <Rendered nodes={nodes} /> : <Prose text={text} />;
}
