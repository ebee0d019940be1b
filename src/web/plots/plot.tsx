import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Panel } from "../parts/panel.js";
import type { Bar, Rows } from "./charts.js";
import { useWidth } from "./measure.js";

interface Props {
  title: string;
  /** Null where there is nothing to plot. */
  headline: string | null;
  about: string;
  whenEmpty: string;
  chart: typeof Rows;
  bars: Bar[];
  heads: string[];
  /** The table's cells, where it says more than the bars. */
  rows?: ComponentChildren[][];
}

function Fitted({ chart: Chart, title, bars }: Pick<Props, "chart" | "title" | "bars">): JSX.Element {
  const [box, width] = useWidth();
  return <div ref={box}>{width > 0 && <Chart title={title} bars={bars} width={width} />}</div>;
}

export function Plot({ title, headline, about, whenEmpty, chart, bars, heads, rows }: Props): JSX.Element {
  const [isTable, setTable] = useState(false);
  if (headline === null) {
    return (
      <Panel title={title}>
        <p class="empty no-plot">{whenEmpty}</p>
      </Panel>
    );
  }
  const toggle = (
    <button
      type="button"
      aria-pressed={isTable}
      aria-label={`Table of ${title.toLowerCase()}`}
      onClick={() => setTable(!isTable)}
    >
      Table
    </button>
  );
  return (
    <Panel title={title} aside={toggle}>
      <p class="headline">
        <strong>{headline}</strong> {about}
      </p>
      {!isTable && <Fitted chart={chart} title={title} bars={bars} />}
      {isTable && (
        <table class="plot-table" aria-label={title}>
          <thead>
            <tr>
              {heads.map((head) => (
                <th key={head}>{head}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {(rows ?? bars.map(({ name, text }) => [name, text])).map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Panel>
  );
}
