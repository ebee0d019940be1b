import { resolve } from "node:path";
import { Option } from "commander";
import type { QueueReport, StuckView } from "../../api/queue.js";
import { databaseIn, homeOf } from "../../config/environment.js";
import { cardName } from "../../core/model/card.js";
import { command } from "../command.js";
import { filledTable } from "../table.js";

const HEADINGS = ["ID", "STATE", "CARD", "STREAM", "KIND", "FAILURES", "ERROR"];

const cells = ({ id, state, card, stream, kind, failures, error }: StuckView): (string | null)[] => [
  ...[id, state, card === null ? null : cardName({ id: card })],
  ...[stream, kind, String(failures), error],
];

function describeQueues({ inbox, outbox, stuck }: QueueReport, width: number): string {
  const counts = Object.entries({ Inbox: inbox, Outbox: outbox })
    .map(([name, each]) => `${name}: ${each.waiting} waiting, ${each.retrying} retrying, ${each.set_aside} set aside`)
    .join("\n");
  if (stuck.length === 0) return `${counts}\nNothing is stuck.`;
  const table = filledTable(HEADINGS, stuck.map(cells), width);
  return `${counts}\n\n${table}\n\nTry them again with \`kanbounce queue --retry [ID]\`.`;
}

export const queue = command<{ retry?: string | true }>({
  usage: "queue",
  summary: "Show the webhooks and the writes to GitHub that are stuck, or try them again",
  examples: ["queue", "queue --retry", "queue --retry outbox-7"],
  options: [new Option("--retry [id]", "try this entry again now, or all of them")],
  async run({ api, width }, { retry }) {
    if (retry === undefined) {
      const report = await api.get<QueueReport>("/queue");
      return { json: report, text: () => describeQueues(report, width) };
    }
    const answer = await api.post<{ retried: string[] }>("/queue/retry", retry === true ? {} : { id: retry });
    const ids = answer.retried.join(", ");
    return { json: answer, text: () => (ids ? `Trying again: ${ids}.` : "Nothing is stuck.") };
  },
});

export const backup = command({
  usage: "backup <file>",
  summary: "Copy the board to a new file, on the server's machine, while it runs or not",
  examples: ["backup board-2030-01-31.db"],
  async run({ env, process }, _options, file) {
    const { backUp } = await import("../../store/backup.js");
    const path = resolve(process.cwd(), file);
    const bytes = backUp(databaseIn(homeOf(env)), path);
    return { json: { path, bytes }, text: () => `Wrote ${path} (${bytes.toLocaleString("en-US")} bytes).` };
  },
});
