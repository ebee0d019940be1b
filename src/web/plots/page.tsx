import type { JSX } from "preact";
import { capitalized, costInWords, plural } from "../../core/text/plain.js";
import type { Histogram, Plots } from "../../core/views/plots.js";
import { queryString } from "../lib/api.js";
import { useReading } from "../lib/reading.js";
import { useTitle } from "../lib/router.js";
import { count, label, span } from "../lib/words.js";
import { Loading, ReadingFault } from "../parts/text.js";
import { type Bar, Columns, Rows } from "./charts.js";
import { Plot } from "./plot.js";

const PERIODS = [1, 7, 30, 90, 365];

function barsOf({ bins }: Histogram, name: (from: number, to: number | undefined) => string): Bar[] {
  return bins.map((bin, index) => ({
    name: name(bin.from, bins[index + 1]?.from),
    value: bin.count,
    text: count(bin.count),
  }));
}

const bound = (seconds: number): string => (seconds < 3600 ? `${seconds / 60}m` : `${seconds / 3600}h`);

function LaneTimes({ lane_seconds }: Plots): JSX.Element {
  const lanes = lane_seconds.filter((lane) => lane.count > 0);
  const [longest] = lanes.toSorted((one, other) => (other.median ?? 0) - (one.median ?? 0));
  const bars = lanes.map(({ lane, median }) => ({
    name: label(lane),
    lane,
    value: median ?? 0,
    text: span(median ?? 0),
  }));
  return (
    <Plot
      title="Time in each lane"
      headline={longest ? label(longest.lane) : null}
      about={`has the longest median, of ${plural(longest?.count ?? 0, "stay")}`}
      whenEmpty="No card left a lane in this period."
      chart={Rows}
      bars={bars}
      heads={["Lane", "Stays", "Median", "90% within"]}
      rows={lanes.map((each) => [label(each.lane), count(each.count), span(each.median ?? 0), span(each.p90 ?? 0)])}
    />
  );
}

function Costs({ cost_usd: costs }: Plots): JSX.Element {
  const silent = costs.merged - costs.count;
  return (
    <Plot
      title="Cost per merged PR"
      headline={
        costs.median === null
          ? null
          : capitalized(
              costInWords(costs.median, { unpriced_runs: costs.partly_priced, estimated_runs: costs.estimated }),
            )
      }
      about={[
        `is the median of ${plural(costs.count, "pull request")}`,
        costs.latest.length < costs.count && `the last ${costs.latest.length} are shown`,
        costs.partly_priced > 0 && `${count(costs.partly_priced)} of them had runs that reported no cost`,
        silent > 0 && `${count(silent)} more reported no cost`,
      ]
        .filter(Boolean)
        .join("; ")}
      whenEmpty={
        silent > 0
          ? `No agent reported a cost for the ${plural(silent, "merged pull request")}.`
          : "No pull request was merged in this period."
      }
      chart={Columns}
      bars={costs.latest.map(({ card, cost_usd, ...runs }) => ({
        name: `K${card}`,
        value: cost_usd,
        text: costInWords(cost_usd, runs).replace("at least ", "≥").replace("about ", "≈").replace(" or more", "+"),
      }))}
      heads={["Card", "Pull request", "Cost"]}
      rows={costs.latest.map(({ card, title, number, cost_usd, ...runs }) => [
        <a key={card} href={`/cards/${card}`}>
          K{card} {title}
        </a>,
        `#${number}`,
        capitalized(costInWords(cost_usd, runs)),
      ])}
    />
  );
}

function AllPlots(plots: Plots): JSX.Element {
  const { rounds, answer_seconds: answers } = plots;
  return (
    <div class="plots">
      <LaneTimes {...plots} />
      <Plot
        title="Rounds per card"
        headline={rounds.median === null ? null : plural(rounds.median, "round")}
        about={`of rework, for a review or for feedback, is the median of ${plural(rounds.count, "done card")}`}
        whenEmpty="No card was done in this period."
        chart={Columns}
        bars={barsOf(rounds, (from, to) => (to === undefined ? `${from}+` : String(from)))}
        heads={["Rounds", "Cards"]}
      />
      <Plot
        title="Time from feedback to answer"
        headline={answers.median === null ? null : span(answers.median)}
        about={`is the median of ${plural(answers.count, "answer")}; 90% took at most ${span(answers.p90 ?? 0)}`}
        whenEmpty="No feedback was answered in this period."
        chart={Columns}
        bars={barsOf(answers, (from, to) => (to === undefined ? `${bound(from)}+` : `<${bound(to)}`))}
        heads={["Time", "Answers"]}
      />
      <Costs {...plots} />
    </div>
  );
}

export function PlotsPage({ url }: { url: URL }): JSX.Element {
  const days = url.searchParams.get("days") ?? "";
  const { answer, problem } = useReading<Plots>(`/board/plots${queryString({ days })}`, { gapMs: 3000 });
  useTitle("Plots");
  return (
    <div class="page">
      <div class="panel-top">
        <h1>Plots</h1>
        <nav class="tabs periods" aria-label="Period">
          {PERIODS.map((period) => (
            <a key={period} href={`/plots?days=${period}`} aria-current={period === answer?.days}>
              {plural(period, "day")}
            </a>
          ))}
        </nav>
      </div>
      <ReadingFault problem={problem} />
      {answer ? <AllPlots {...answer} /> : !problem && <Loading />}
    </div>
  );
}
