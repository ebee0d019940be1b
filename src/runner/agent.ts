import { LIMITS } from "../core/limits.js";
import type { Failure, Usage } from "../core/model.js";
import { ROLES } from "../core/roles.js";
import type { Brief } from "../core/runs/brief.js";
import type { Agent, Profile } from "../core/settings.js";
import { clip } from "../core/text.js";
import type { Stage } from "./launch.js";
import { type Conversation, forgetConversation, keepConversation, recallConversation } from "./presets/conversation.js";
import { routeOf } from "./presets/credentials.js";
import { PRESETS } from "./presets/index.js";
import { parseOrNull } from "./presets/json.js";
import { prepareHome, settleLogin } from "./presets/prepare.js";
import type { Route } from "./presets/preset.js";
import { Transcript } from "./presets/transcript.js";
import { addUsage, NO_USAGE, reportable, usageSince } from "./presets/usage.js";

const RESUMED =
  "This is a new run. The checkout was prepared again, so trust its files, and what is said of them below, over your memory. KANBOUNCE_RESULT names a new file.\n\n";

export interface AgentEnding {
  failure: Failure | null;
  usage?: Usage;
  /** The agent's final message. */
  summary?: string;
}

interface PresetRun {
  stage: Stage;
  agent: Agent;
  profile: Profile;
  brief: Brief;
  prompt: string;
  env: Record<string, string>;
  route: Route;
}

interface Attempt {
  failure: Failure | null;
  usage: Usage;
  transcript: Transcript;
}

async function attempt(run: PresetRun, earlier: Conversation | null): Promise<Attempt> {
  const { stage, agent, profile, brief, prompt, env } = run;
  const preset = PRESETS[agent];
  const options = [...(profile.model ? ["--model", profile.model] : []), ...profile.args];
  // Bubblewrap gives root another uid.
  const asRoot = process.getuid?.() === 0 && !(stage.confined && process.platform === "linux");
  const transcript = new Transcript();
  const read = preset.reader(transcript);
  const isKept = ROLES[brief.role].writes;
  let noting: Promise<void> | undefined;
  const exit = await stage.execute({
    command: [...profile.command, ...preset.arguments(options, earlier?.id ?? null, asRoot)],
    env,
    provider: run.route.hosts,
    input: earlier ? RESUMED + prompt : prompt,
    onLine(line) {
      const known = transcript.conversation;
      read(parseOrNull(line));
      // At once, so that it can be resumed even if the server is killed during the run.
      const id = transcript.conversation;
      if (isKept && id && id !== known && id !== earlier?.id)
        noting = keepConversation(stage.notes, { agent, id, reported: NO_USAGE }).catch(() => {});
    },
  });
  await noting;
  const failure = transcript.ending(exit);
  const { conversation: id, usage } = transcript;
  const before = earlier?.id === id ? earlier.reported : NO_USAGE;

  if (failure?.kind === "failed") {
    // The conversation itself may be what is wrong.
    await forgetConversation(stage.notes);
  } else if (isKept && id) {
    await keepConversation(stage.notes, { agent, id, reported: reportable(usage) ?? before });
  }
  return { failure, usage: preset.reportsRunningTotal ? usageSince(usage, before) : usage, transcript };
}

async function converse(run: PresetRun): Promise<Attempt> {
  const { stage, agent, brief } = run;
  const earlier = ROLES[brief.role].writes ? await recallConversation(stage.notes, agent) : null;
  const first = await attempt(run, earlier);
  // Once the model has answered, the checkout may be half edited, and only the board's own retry says so.
  if (!earlier || first.failure?.kind !== "failed" || first.transcript.hasAnswered) return first;
  const second = await attempt(run, null);
  return { ...second, usage: addUsage(first.usage, second.usage) };
}

/** Runs a profile's agent on a stage that is ready for it. */
export async function runAgent(stage: Stage, profile: Profile, brief: Brief, prompt: string): Promise<AgentEnding> {
  const { agent, command, args } = profile;
  if (!agent) return { failure: await stage.execute({ command: [...command, ...args], env: {}, input: prompt }) };

  const access = PRESETS[agent].access(profile);
  const route = routeOf(profile, agent, stage.serverEnv, await stage.openGateway());
  const env = await prepareHome(stage, PRESETS[agent], access, route, brief.skills);
  try {
    const { failure, usage, transcript } = await converse({ stage, agent, profile, brief, prompt, env, route });
    const message = transcript.message?.trim();
    return { failure, usage: reportable(usage), summary: message ? clip(message, LIMITS.textCharacters) : undefined };
  } finally {
    await settleLogin(stage, access);
  }
}
