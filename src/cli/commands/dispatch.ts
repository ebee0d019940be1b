import type { DispatchReport } from "../../core/board/dispatch-pass.js";
import { cardName } from "../../core/model/card.js";
import { command } from "../command.js";
import { table } from "../table.js";

function describePass({ started, held }: DispatchReport, width: number): string {
  const lines = started.map(({ card, role, profile }) => `Started ${profile} as ${role} of ${cardName({ id: card })}.`);
  if (lines.length === 0)
    lines.push("Nothing was started. The server starts each card by itself as soon as it may run.");
  const holds = held.map(({ card, reason, detail }) => [cardName({ id: card }), reason, detail]);
  if (holds.length > 0) lines.push("", table([["HELD", "REASON", "DETAIL"], ...holds], width));
  return lines.join("\n");
}

export const dispatch = command({
  usage: "dispatch",
  summary: "Run one dispatch pass now, and say what it started and held",
  examples: ["dispatch"],
  async run({ api, width }) {
    const report = await api.post<DispatchReport>("/dispatch");
    return { json: report, text: () => describePass(report, width) };
  },
});
