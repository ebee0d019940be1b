import type { Usage } from "../../core/model.js";
import { amountOf, entriesOf, textAt, valueAt } from "./json.js";
import type { Preset } from "./preset.js";
import { bedrockHosts, direct, isOn, throughGateway, vertexHosts } from "./routes.js";
import type { Transcript } from "./transcript.js";
import { addUsage, NO_USAGE } from "./usage.js";

const KEYS: [string, ...string[]] = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"];
const NO_APPROVALS = ["--permission-mode", "bypassPermissions"];
/** It refuses to bypass permissions as root, so there each tool is allowed by name. */
const NO_APPROVALS_AS_ROOT = [
  ...["--allowedTools", "Bash,Read,Edit,Write,NotebookEdit,Glob,Grep,Skill,Task,WebFetch,WebSearch"],
  ...["--permission-mode", "acceptEdits", "--permission-prompts", "none"],
];

function apiUsage(usage: unknown): Usage {
  return {
    inputTokens: amountOf(usage, "input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"),
    outputTokens: amountOf(usage, "output_tokens"),
    costUsd: null,
  };
}

/** `total_cost_usd` covers a resumed conversation's earlier runs, so it is only for versions with nothing better. */
function resultUsage(result: unknown): Usage {
  const models = valueAt(result, "model_usage_since_last_result");
  if (!models) return { ...apiUsage(valueAt(result, "usage")), costUsd: amountOf(result, "total_cost_usd") };
  return entriesOf(models)
    .map(([, model]) => ({
      inputTokens: amountOf(model, "inputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"),
      outputTokens: amountOf(model, "outputTokens"),
      costUsd: amountOf(model, "costUSD"),
    }))
    .reduce(addUsage, NO_USAGE);
}

function reader(transcript: Transcript): (event: unknown) => void {
  let settled = NO_USAGE;
  let lastMessage: string | null = null;

  function readAnswer(message: unknown): void {
    transcript.answered();
    // These figures stand until a result replaces them, which a killed run never prints. Each block repeats them.
    const id = textAt(message, "id");
    if (id !== lastMessage) transcript.usage = addUsage(transcript.usage, apiUsage(valueAt(message, "usage")));
    lastMessage = id;
  }

  function readResult(result: unknown): void {
    settled = addUsage(settled, resultUsage(result));
    transcript.usage = settled;
    const subtype = textAt(result, "subtype");
    if (valueAt(result, "is_error") === true || subtype?.startsWith("error")) {
      const reason = textAt(result, "errors", "0") ?? textAt(result, "result") ?? subtype;
      transcript.failed(reason, amountOf(result, "api_error_status"));
    } else {
      transcript.answered();
      transcript.message = textAt(result, "result");
    }
  }

  return (event) => {
    transcript.conversation ??= textAt(event, "session_id");
    const type = textAt(event, "type");
    if (type === "result") readResult(event);
    // The program words its own errors as messages from a model of this name.
    if (type === "assistant" && textAt(event, "message", "model") !== "<synthetic>") {
      readAnswer(valueAt(event, "message"));
    }
    if (type === "system" && textAt(event, "subtype") === "api_retry") {
      transcript.failed(textAt(event, "error"), amountOf(event, "error_status"));
    }
  };
}

export const claude: Preset = {
  access: () => ({
    keys: KEYS,
    settings: ["ANTHROPIC_BASE_URL"],
    login: {
      variable: "CLAUDE_CONFIG_DIR",
      folder: ".claude",
      file: ".credentials.json",
      entry: "claudeAiOauth",
      command: "claude auth login",
    },
  }),
  route(env, standIn) {
    if (isOn(env.CLAUDE_CODE_USE_BEDROCK)) return direct(bedrockHosts(env), env.ANTHROPIC_BEDROCK_BASE_URL);
    if (isOn(env.CLAUDE_CODE_USE_VERTEX))
      return direct(vertexHosts(env.CLOUD_ML_REGION), env.ANTHROPIC_VERTEX_BASE_URL);
    return (
      throughGateway(env, standIn, KEYS, ["ANTHROPIC_BASE_URL", "https://api.anthropic.com"]) ??
      direct(
        ["api.anthropic.com", "platform.claude.com", "console.anthropic.com"],
        env.ANTHROPIC_BASE_URL,
        env.ANTHROPIC_FOUNDRY_BASE_URL,
      )
    );
  },
  skillsFolder: ".claude/skills",
  configure: () => ({ env: { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" }, files: {} }),
  arguments: (options, conversation, asRoot) => [
    ...["-p", "--output-format", "stream-json", "--verbose"],
    ...(asRoot ? NO_APPROVALS_AS_ROOT : NO_APPROVALS),
    ...(conversation ? ["--resume", conversation] : []),
    ...options,
  ],
  reader,
  reportsRunningTotal: false,
};
