import type { ReloadReport } from "../../api/services.js";
import { command } from "../command.js";

function describeReload({ changed, needs_restart: waiting }: ReloadReport): string {
  const done = changed.length > 0 ? `Reloaded, with changes to ${changed.join(", ")}.` : "Reloaded, with no change.";
  return waiting.length > 0 ? `${done}\nOnly a restart of the server changes ${waiting.join(", ")}.` : done;
}

export const reload = command({
  usage: "reload",
  summary: "Have the server read kanbounce.yml again",
  examples: ["reload"],
  async run({ api }) {
    const report = await api.post<ReloadReport>("/reload");
    return { json: report, text: () => describeReload(report) };
  },
});
