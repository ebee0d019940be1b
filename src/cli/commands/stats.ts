import { Option } from "commander";
import { cardName } from "../../core/model/card.js";
import { plural } from "../../core/text/plain.js";
import { describeSpending, type Stats } from "../../core/views/stats.js";
import { wholeNumber } from "../arguments.js";
import { command } from "../command.js";
import { COST_HEADINGS, costCells } from "../costs.js";
import { filledTable } from "../table.js";

function describeStats({ days, lanes, total, profiles, cards }: Stats, width: number): string {
  const counts = Object.entries(lanes).flatMap(([lane, count]) => (count > 0 ? [`${count} ${lane}`] : []));
  const period = `Last ${plural(days, "day")}`;
  const summary = `Cards now: ${counts.join(", ") || "none"}\n${period}: ${total.runs > 0 ? describeSpending(total) : "no runs"}`;
  if (total.runs === 0) return summary;
  const byProfile = profiles.map((row) => [row.profile, String(row.runs), ...costCells(row)]);
  const byCard = cards.map((row) => [cardName({ id: row.card }), String(row.runs), ...costCells(row), row.title]);
  return [
    summary,
    filledTable(["PROFILE", "RUNS", ...COST_HEADINGS], byProfile, width),
    filledTable(["COSTLIEST", "RUNS", ...COST_HEADINGS, "TITLE"], byCard, width),
  ].join("\n\n");
}

export const stats = command<{ days?: number }>({
  usage: "stats",
  summary: "Count the cards, and sum the time, tokens and money that runs took",
  examples: ["stats", "stats --days 7"],
  options: [new Option("--days <number>", "how far back to look (30 by default)").argParser(wholeNumber)],
  async run({ api, width }, { days }) {
    const answer = await api.get<Stats>(`/stats?days=${days ?? ""}`);
    return { json: answer, text: () => describeStats(answer, width) };
  },
});
