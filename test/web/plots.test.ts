import { expect } from "vitest";
import { needs } from "../support/needs.js";
import { column, eventually, expectAccessible, PHONE, paperSite, signedIn } from "./site.js";

const test = needs("chromium");

const LANES = ["acceptance", "scheduled", "triage", "todo", "ready", "running", "review", "blocked"];

/** With the longest labels that there are, and the highest cost at an edge. */
function plotsWith(count) {
  const spread = { count, median: 90_000, p90: 900_000 };
  const bins = (bounds) => ({ ...spread, bins: bounds.map((from, at) => ({ from, count: count * (at + 1) * 123 })) });
  const latest = Array.from({ length: count }, (_, at) => ({
    ...{ card: 10_000 + at, title: "Add a widget", number: at + 1, merged_at: "2030-01-01T00:00:00Z" },
    ...{ cost_usd: 100 + at * 1.37, unpriced_runs: 1, estimated_runs: at % 2 },
  }));
  return {
    days: 7,
    lane_seconds: LANES.slice(0, count).map((lane, at) => ({ lane, ...spread, median: 2_000_000 / (at + 1) })),
    rounds: { ...bins([0, 1, 2, 3, 4, 5]), median: 2 },
    answer_seconds: bins([0, 60, 300, 900, 3600, 14_400, 86_400]),
    cost_usd: { ...spread, median: 104, merged: count, partly_priced: count, estimated: 1, latest },
  };
}

/** Each label that leaves its chart, or meets another label or a bar. */
const clashesIn = (page) =>
  page.locator("svg.chart").evaluateAll((charts) =>
    charts.flatMap((chart) => {
      const frame = chart.getBoundingClientRect();
      const labels = [...chart.querySelectorAll("text")].filter(({ textContent }) => textContent);
      return labels.flatMap((label) => {
        const { left, right, top, bottom } = label.getBoundingClientRect();
        const isOutside =
          left < frame.left - 0.5 ||
          right > Math.min(frame.right, innerWidth) + 0.5 ||
          top < frame.top ||
          bottom > frame.bottom;
        const meets = [...labels, ...chart.querySelectorAll("rect")].some((other) => {
          const box = other.getBoundingClientRect();
          return other !== label && left < box.right && box.left < right && top < box.bottom && box.top < bottom;
        });
        return isOutside || meets ? [label.textContent] : [];
      });
    }),
  );

test.each([1, 8, 100])("no label of a plot of %i values meets another or is cut off, at any width", async (count) => {
  const server = await paperSite().start();
  const page = await signedIn(server, PHONE);
  await page.route("**/api/v1/board/plots*", (route) => route.fulfill({ json: plotsWith(count) }));
  await page.goto(`${server.url}/plots`);
  const costs = column(page, "Cost per merged PR").locator("svg .value", { hasText: "$" });
  for (const width of [1280, 320, 375]) {
    await page.setViewportSize({ width, height: 800 });
    await costs.first().waitFor();
    await eventually(async () => expect(await clashesIn(page)).toEqual([]));
    expect([await page.locator("svg.chart").count(), await costs.count()]).toEqual([4, count <= 8 ? count : 1]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  await expectAccessible(page);
});
