import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { plural } from "../../core/text/plain.js";
import type { CardView } from "../../core/views/cards.js";
import { label, secondsBetween, span } from "../lib/words.js";
import { type Step, stepsOf } from "./steps.js";

const MOST_STEPS = 100;
const BOX = { width: 92, height: 38 };
const GAP = 22;
const ROW_HEIGHT = 56;
const ROWS = ["You", "Reviewer", "Author"];
const LOOP_NAMES = { bounce: "changes", route: "feedback" };
const AUTHORS: Step["lane"][] = ["todo", "ready", "running"];

const rowOf = ({ lane }: Step): number => (AUTHORS.includes(lane) ? 2 : Number(lane === "review"));
const middleOf = (step: Step): number => (rowOf(step) + 0.5) * ROW_HEIGHT;
const leftOf = (index: number): number => 4 + index * (BOX.width + GAP);
const isEnd = ({ lane }: Step): boolean => lane === "done" || lane === "archived";
const nameOf = ({ lane, by }: Step): string => (lane === "running" ? (by ? "Rework" : "Work") : label(lane));
const timeOf = (step: Step): string => (isEnd(step) ? "" : span(secondsBetween(step.from, step.to)));

function Arrow({ from, to, index }: { from: Step; to: Step; index: number }): JSX.Element {
  const [start, end, left] = [middleOf(from), middleOf(to), leftOf(index)];
  const centre = left + BOX.width / 2;
  const way = Math.sign(end - start);
  const tip = end - way * (BOX.height / 2 + 2);
  const path =
    way === 0
      ? `M${left - GAP} ${start}H${left - 2}m-5 -4l5 4l-5 4`
      : `M${left - GAP} ${start}H${centre - 12}q12 0 12 ${12 * way}V${tip}m-4 ${-5 * way}l4 ${5 * way}l4 ${-5 * way}`;
  return (
    <g class={`arrow ${to.by ?? ""}`}>
      <path d={path} />
      {to.by && (
        <text x={way === 0 ? left - GAP / 2 : left + 8} y={start - (way === 0 ? 23 : 7)}>
          {LOOP_NAMES[to.by]}
        </text>
      )}
    </g>
  );
}

export function Timeline({ events }: Pick<CardView, "events">): JSX.Element {
  const all = stepsOf(events);
  const steps = all.slice(-MOST_STEPS);
  const times = (loop: "bounce" | "route"): string => plural(all.filter(({ by }) => by === loop).length, "time");
  const told = steps.map((step) =>
    [step.by && `${LOOP_NAMES[step.by]} to`, nameOf(step), timeOf(step)].filter(Boolean).join(" "),
  );
  const scroller = useRef<HTMLElement>(null);
  useLayoutEffect(() => scroller.current?.scrollTo({ left: leftOf(steps.length) }), [all.length]);
  return (
    <>
      <div class="timeline">
        <div class="rows" aria-hidden="true">
          {ROWS.map((row) => (
            <span key={row}>{row}</span>
          ))}
        </div>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
        <section ref={scroller} tabIndex={0} aria-label="The card's steps">
          <svg
            role="img"
            aria-label={told.join(", then ")}
            width={leftOf(steps.length) - GAP + 4}
            height={ROWS.length * ROW_HEIGHT}
          >
            {steps.map((step, index) => {
              const before = steps[index - 1];
              const [x, y] = [leftOf(index) + BOX.width / 2, middleOf(step)];
              return (
                <g key={index} data-lane={step.lane} class={step.to === null ? "step now" : "step"}>
                  {before && <Arrow from={before} to={step} index={index} />}
                  <rect x={leftOf(index)} y={y - BOX.height / 2} {...BOX} rx={8} />
                  <text class="name" x={x} y={y + (isEnd(step) ? 4 : -2)}>
                    {nameOf(step)}
                  </text>
                  <text x={x} y={y + 12}>
                    {timeOf(step)}
                  </text>
                </g>
              );
            })}
          </svg>
        </section>
      </div>
      <p class="legend">
        <span class="bounce">Changes requested: {times("bounce")}</span>
        <span class="route">Feedback sent: {times("route")}</span>
        {all.length > steps.length && `The last ${MOST_STEPS} steps are drawn.`}
      </p>
    </>
  );
}
