import type { Brief } from "../../core/model/brief.js";
import { ROLES } from "../../core/model/roles.js";
import type { Failure, Usage } from "../../core/model/runs.js";
import type { Profile } from "../../core/model/settings.js";
import { clip } from "../../core/text/plain.js";
import { LIMITS } from "../../core/tools/limits.js";
import { acpDriver } from "../acp/driver.js";
import { type Conversation, forgetConversation, keepConversation, recallConversation } from "../agent/conversation.js";
import { usageOf } from "../agent/prices.js";
import { Progress } from "../agent/progress.js";
import { type Charge, isBlank, NO_FIGURES, totalOf } from "../agent/usage.js";
import { presetDriver } from "../presets/driver.js";
import type { Driver, Stage } from "../process/launch.js";

const RESUMED =
  "This is a new run. The checkout was prepared again, so trust its files, and what is said of them below, over your memory. KANBOUNCE_RESULT names a new file.\n\n";

export interface AgentEnding {
  failure: Failure | null;
  usage?: Usage;
  /** The agent's final message. */
  summary?: string;
}

interface DrivenRun {
  /** Where the agent's conversation is noted. */
  notes: string;
  driver: Driver;
  brief: Brief;
  prompt: string;
}

interface Attempt {
  failure: Failure | null;
  charges: Charge[];
  progress: Progress;
}

async function attempt({ notes, driver, brief, prompt }: DrivenRun, earlier: Conversation | null): Promise<Attempt> {
  const agent = driver.name;
  const isKept = ROLES[brief.role].resumes;
  let noting: Promise<void> | undefined;
  // The conversation is noted at once, so that it can be resumed even if the server is killed during the run.
  const progress = new Progress((id) => {
    if (isKept && id !== earlier?.id)
      noting = keepConversation(notes, { agent, id, reported: NO_FIGURES }).catch(() => {});
  });
  let isResumed = false;
  const exit = await driver.start(progress, earlier?.id ?? null, (resumes) => {
    isResumed = resumes;
    return resumes ? RESUMED + prompt : prompt;
  });
  await noting;
  const failure = progress.ending(exit);
  const { conversation: id, charges } = progress;
  const before = isResumed && earlier?.id === id ? earlier.reported : NO_FIGURES;
  const total = totalOf(charges);

  if (failure?.kind === "failed") {
    // The conversation itself may be what is wrong.
    await forgetConversation(notes);
  } else if (isKept && id) {
    await keepConversation(notes, { agent, id, reported: isBlank(total) ? before : total });
  }
  return { failure, charges: driver.chargesOfRun(charges, before), progress };
}

async function converse(run: DrivenRun): Promise<Attempt> {
  const { notes, driver, brief } = run;
  const earlier = ROLES[brief.role].resumes ? await recallConversation(notes, driver.name) : null;
  const first = await attempt(run, earlier);
  // Once the model has answered, the checkout may be half edited, and only the board's own retry says so.
  if (!earlier || first.failure?.kind !== "failed" || first.progress.hasAnswered) return first;
  const second = await attempt(run, null);
  return { ...second, charges: [...first.charges, ...second.charges] };
}

export async function drive(run: DrivenRun): Promise<AgentEnding> {
  const { failure, charges, progress } = await converse(run);
  const usage = await usageOf(charges, run.driver.assumedModel);
  const message = progress.message?.trim();
  return { failure, usage, summary: message ? clip(message, LIMITS.textCharacters) : undefined };
}

/** Runs a profile's agent on a stage that is ready for it. */
export async function runAgent(stage: Stage, profile: Profile, brief: Brief, prompt: string): Promise<AgentEnding> {
  const { agent, command, args } = profile;
  if (!agent) return { failure: await stage.execute({ command: [...command, ...args], env: {}, input: prompt }) };

  const driver = await (agent === "acp" ? acpDriver(stage, profile) : presetDriver(stage, agent, profile, brief));
  try {
    return await drive({ notes: stage.notes, driver, brief, prompt });
  } finally {
    await driver.close?.();
  }
}
