import { cardName } from "../../core/model/card.js";
import { paragraphs } from "../../core/text/plain.js";
import type { ScheduleList } from "../../core/views/schedules.js";
import { command } from "../command.js";
import { filledTable } from "../table.js";

const HEADINGS = ["NAME", "REPO", "CRON", "NEXT", "LAST CARD", "TITLE"];
const NONE = "No schedule runs. Set `schedules` under defaults in kanbounce.yml, or in a repository's own file.";

export const schedules = command({
  usage: "schedules",
  summary: "List the schedules, with their next time and last card",
  examples: ["schedules"],
  async run({ api, width }) {
    const { schedules: all } = await api.get<ScheduleList>("/schedules");
    const rows = all.map(({ name, repo, cron, next_at, last_card: last, title }) => [
      ...[name, repo, cron, next_at?.replace(/(:00)?\.000Z$/, "Z") ?? "never"],
      ...[last && `${cardName(last)} (${last.lane})`, title],
    ]);
    const problems = all.flatMap(({ name, repo, problem }) =>
      problem === null ? [] : `${name}${repo ? ` in ${repo}` : ""} can make no card. ${problem}`,
    );
    const text = (): string => (rows.length === 0 ? NONE : paragraphs(filledTable(HEADINGS, rows, width), ...problems));
    return { json: all, text };
  },
});
