import type { Profile } from "../../core/model/settings.js";
import { gainOver } from "../agent/usage.js";
import type { Driver, Stage } from "../process/launch.js";

/** Starts a program that speaks the Agent Client Protocol. */
export async function acpDriver(stage: Stage, profile: Profile): Promise<Driver> {
  // The SDK builds its schemas as it loads, which a board with no such profile need not wait for.
  const { Turn } = await import("./turn.js");
  const { checkout, clock } = stage;
  return {
    // A session of one program means nothing to another.
    name: `acp ${JSON.stringify(profile.command)}`,
    async start(progress, earlier, prompt) {
      const turn = new Turn({ profile, checkout, clock, progress, task: { earlier, prompt } });
      return turn.ending(await stage.execute(turn.launch));
    },
    // ACP gives the cost of the whole session, and the tokens of one turn.
    chargesOfRun: (reported, before) => reported.map((each) => ({ ...each, costUsd: gainOver(each, before).costUsd })),
    assumedModel: null,
  };
}
