import { parseArgs } from "node:util";
import type { Brief } from "../../core/model/brief.js";
import type { Agent, Profile } from "../../core/model/settings.js";
import { gainOver } from "../agent/usage.js";
import type { Driver, Stage } from "../process/launch.js";
import { routeOf } from "./credentials.js";
import { PRESETS } from "./index.js";
import { prepareHome, settleLogin } from "./prepare.js";
import { keepsHostedTools } from "./preset.js";

/** The model whose prices count where the program names none that has any. */
export function assumedModel(agent: Agent, profile: Profile): string | null {
  const { values } = parseArgs({
    args: profile.args,
    options: { model: { type: "string", short: "m" } },
    strict: false,
  });
  const model = typeof values.model === "string" ? values.model : profile.model;
  const { usualModel } = PRESETS[agent];
  return usualModel && (model === null || usualModel.aliases?.test(model)) ? usualModel.name : model;
}

/** How a preset's reports become a run's cost. */
export const accountingOf = (agent: Agent, profile: Profile): Omit<Driver, "start"> => ({
  name: agent,
  chargesOfRun: (reported, before) =>
    PRESETS[agent].reportsRunningTotal ? reported.map((total) => ({ ...total, ...gainOver(total, before) })) : reported,
  assumedModel: assumedModel(agent, profile),
});

/** Makes a preset's home ready, and starts its program there. */
export async function presetDriver(stage: Stage, agent: Agent, profile: Profile, brief: Brief): Promise<Driver> {
  const preset = PRESETS[agent];
  const access = preset.access(profile);
  const route = routeOf(profile, agent, stage.serverEnv, await stage.openGateway());
  const env = await prepareHome(stage, preset, profile, route, brief.skills);
  const budget = (stage.budgetUsd !== null && preset.budgetArguments?.(stage.budgetUsd, profile.args)) || [];
  const options = [...(profile.model ? ["--model", profile.model] : []), ...profile.args, ...budget];
  // Bubblewrap gives root another uid.
  const asRoot = process.getuid?.() === 0 && !(stage.confined && process.platform === "linux");
  const servers = Object.keys(profile.mcp_servers);
  const hostedTools = keepsHostedTools(profile);
  return {
    ...accountingOf(agent, profile),
    async start(progress, conversation, prompt) {
      const read = preset.reader(progress);
      const supplement = preset.supplement?.(stage.home, progress);
      progress.hasBudget = budget.length > 0;
      const since = new Date().toISOString();
      const exit = await stage.execute({
        command: [
          ...profile.command,
          ...preset.arguments({ options, conversation, asRoot, servers, home: stage.home, hostedTools }),
        ],
        env,
        provider: route.hosts,
        input: prompt(conversation !== null),
        onEvent: read,
        isDone: () => progress.isDone,
        supplement,
      });
      await preset.readRecord?.(stage.home, progress, since);
      return exit;
    },
    close: () => settleLogin(stage, access),
  };
}
