/** Widths are in percent and heights in pixels, so that text keeps its size on any screen. */
import type { JSX } from "preact";
import type { Lane } from "../../core/model/card.js";

const ROW_HEIGHT = 34;
const PLOT_HEIGHT = 170;
const TOP = 22;
const MOST_LABELLED = 8;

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
}

const told = ({ title, bars }: Props): string =>
  `${title}. ${bars.map(({ name, text }) => `${name}: ${text}`).join(", ")}`;
const highest = (bars: Bar[]): number => Math.max(...bars.map(({ value }) => value)) || 1;

export function Rows(props: Props): JSX.Element {
  const most = highest(props.bars);
  return (
    <svg class="chart" role="img" aria-label={told(props)} height={props.bars.length * ROW_HEIGHT}>
      {props.bars.map(({ name, value, text, lane }, index) => {
        const [y, width] = [index * ROW_HEIGHT, Math.max(0.4, (value / most) * 54)];
        return (
          <g key={name} data-lane={lane}>
            <text y={y + 18}>{name}</text>
            <rect x="27%" y={y + 5} width={`${width}%`} height={18} rx={3} />
            <text class="value" x={`${27 + width}%`} dx={8} y={y + 18}>
              {text}
            </text>
          </g>
        );
      })}
    </svg>
  );
}

export function Columns(props: Props): JSX.Element {
  const { bars } = props;
  const [most, slot, floor] = [highest(bars), 100 / bars.length, TOP + PLOT_HEIGHT];
  const width = Math.min(slot * 0.7, 11);
  const every = Math.ceil(bars.length / MOST_LABELLED);
  const peak = bars.findIndex(({ value }) => value === most);
  return (
    <svg class="chart centred" role="img" aria-label={told(props)} height={floor + 24}>
      {bars.map(({ name, value, text }, index) => {
        const [centre, height] = [(index + 0.5) * slot, (value / most) * PLOT_HEIGHT];
        return (
          <g key={index}>
            <title>{`${name}: ${text}`}</title>
            <rect x={`${centre - width / 2}%`} y={floor - height} width={`${width}%`} height={height} rx={3} />
            <text class="value" x={`${centre}%`} y={floor - height - 6}>
              {(every === 1 || index === peak) && text}
            </text>
            <text x={`${centre}%`} y={floor + 18}>
              {index % every === 0 && name}
            </text>
          </g>
        );
      })}
      <line x2="100%" y1={floor} y2={floor} />
    </svg>
  );
}
