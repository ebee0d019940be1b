/** Drawn in pixels for the room that there is, so that text keeps its size on any screen and no two labels meet. */
import type { JSX } from "preact";
import type { Lane } from "../../core/model/card.js";
import { widestOf } from "./measure.js";

const ROW_HEIGHT = 34;
const PLOT_HEIGHT = 170;
const TOP = 22;
const GAP = 8;
/** A letter may reach a little to the left of its place. */
const INDENT = 2;
const THINNEST_BAR = 2;
const MOST_ROWS = 12;

export interface Bar {
  name: string;
  value: number;
  /** The value in words. */
  text: string;
  lane?: Lane;
}

interface Props {
  bars: Bar[];
  title: string;
  width: number;
}

const told = ({ title, bars }: Props): string =>
  `${title}. ${bars.map(({ name, text }) => `${name}: ${text}`).join(", ")}`;
const highest = (bars: Bar[]): number => Math.max(...bars.map(({ value }) => value)) || 1;

const labelWidths = (bars: Bar[]): { names: number; texts: number } => ({
  names: widestOf(bars.map(({ name }) => name)),
  texts: widestOf(bars.map(({ text }) => text)),
});

export function Rows(props: Props): JSX.Element {
  const { bars, width } = props;
  const [most, { names, texts }] = [highest(bars), labelWidths(bars)];
  const left = INDENT + names + GAP;
  const longest = width - left - GAP - texts;
  return (
    <svg class="chart" role="img" aria-label={told(props)} height={bars.length * ROW_HEIGHT}>
      {bars.map(({ name, value, text, lane }, index) => {
        const [y, length] = [index * ROW_HEIGHT, Math.max(THINNEST_BAR, (value / most) * longest)];
        return (
          <g key={index} data-lane={lane}>
            <text x={INDENT} y={y + 18}>
              {name}
            </text>
            <rect x={left} y={y + 5} width={length} height={18} rx={3} />
            <text class="value" x={left + length + GAP} y={y + 18}>
              {text}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

/** Where their labels do not fit side by side, a few become rows. Of many, only some are labelled. */
export function Columns(props: Props): JSX.Element {
  const { bars, width } = props;
  const { names, texts } = labelWidths(bars);
  const widest = Math.max(names, texts);
  const allFit = (widest + GAP) * bars.length <= width;
  if (!allFit && bars.length <= MOST_ROWS) return <Rows {...props} />;
  // The outer labels are then wider than their bars.
  const margin = allFit ? 0 : widest / 2;
  const [most, slot, floor] = [highest(bars), (width - 2 * margin) / bars.length, TOP + PLOT_HEIGHT];
  const thickness = Math.min(slot * 0.7, width * 0.11);
  const every = allFit ? 1 : Math.ceil((names + 2 * GAP) / slot);
  const peak = bars.findIndex(({ value }) => value === most);
  return (
    <svg class="chart centred" role="img" aria-label={told(props)} height={floor + 24}>
      {bars.map(({ name, value, text }, index) => {
        const [centre, height] = [margin + (index + 0.5) * slot, (value / most) * PLOT_HEIGHT];
        return (
          <g key={index}>
            <title>{`${name}: ${text}`}</title>
            <rect x={centre - thickness / 2} y={floor - height} width={thickness} height={height} rx={3} />
            <text class="value" x={centre} y={floor - height - 6}>
              {(allFit || index === peak) && text}
            </text>
            <text x={centre} y={floor + 18}>
              {index % every === 0 && name}
            </text>
          </g>
        );
      })}
      <line x2="100%" y1={floor} y2={floor} />
    </svg>
  );
}
