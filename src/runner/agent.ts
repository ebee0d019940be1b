import type { Brief } from "../core/brief.js";
import type { Usage } from "../core/model.js";
import type { Profile } from "../core/settings.js";
import type { Failure, Stage } from "./launch.js";

export interface AgentEnding {
  failure: Failure | null;
  usage?: Usage;
  /** The agent's final message. */
  summary?: string;
}

export async function runAgent(stage: Stage, profile: Profile, _brief: Brief, prompt: string): Promise<AgentEnding> {
  return { failure: await stage.execute({ command: [...profile.command, ...profile.args], env: {}, input: prompt }) };
}
