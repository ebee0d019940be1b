import { amountOf, textAt, valueAt } from "./json.js";
import type { Preset } from "./preset.js";
import { direct, throughGateway } from "./routes.js";
import type { Transcript } from "./transcript.js";

const KEYS: [string, ...string[]] = ["CODEX_API_KEY", "OPENAI_API_KEY"];

/** It does not read OPENAI_BASE_URL itself. */
function settings(baseUrl: string | undefined): string {
  const provider = [
    'model_provider = "gateway"',
    'model_providers.gateway.name = "gateway"',
    `model_providers.gateway.base_url = ${JSON.stringify(baseUrl)}`,
    "model_providers.gateway.requires_openai_auth = true",
  ];
  const quiet = ["check_for_update_on_startup = false", "analytics.enabled = false"];
  return `${[...quiet, 'cli_auth_credentials_store = "file"', ...(baseUrl ? provider : [])].join("\n")}\n`;
}

function read(transcript: Transcript, event: unknown): void {
  switch (textAt(event, "type")) {
    case "thread.started":
      transcript.conversation ??= textAt(event, "thread_id");
      break;
    case "item.started":
    case "item.completed": {
      const kind = textAt(event, "item", "type");
      // An item of this type is only a warning.
      if (kind !== "error") transcript.answered();
      if (kind === "agent_message") transcript.message = textAt(event, "item", "text");
      break;
    }
    case "turn.completed": {
      transcript.answered();
      const usage = valueAt(event, "usage");
      const [inputTokens, outputTokens] = [amountOf(usage, "input_tokens"), amountOf(usage, "output_tokens")];
      transcript.usage = { inputTokens, outputTokens, costUsd: null };
      break;
    }
    case "error":
      transcript.failed(textAt(event, "message"));
      break;
    case "turn.failed":
      transcript.failed(textAt(event, "error", "message"));
  }
}

export const codex: Preset = {
  access: () => ({
    keys: KEYS,
    settings: ["OPENAI_BASE_URL"],
    login: { variable: "CODEX_HOME", folder: ".codex", file: "auth.json", command: "codex login" },
  }),
  route: (env, standIn) =>
    throughGateway(env, standIn, KEYS, ["OPENAI_BASE_URL", "https://api.openai.com/v1"]) ??
    direct(["api.openai.com", "auth.openai.com", "chatgpt.com"], env.OPENAI_BASE_URL),
  skillsFolder: ".agents/skills",
  configure({ CODEX_API_KEY, OPENAI_API_KEY, OPENAI_BASE_URL }) {
    const key = CODEX_API_KEY ?? OPENAI_API_KEY;
    const env: Record<string, string> = key ? { CODEX_API_KEY: key } : {};
    return { env, files: { ".codex/config.toml": settings(OPENAI_BASE_URL) } };
  },
  arguments: (options, conversation) => [
    // Its own sandbox cannot start inside another, and would keep it from the result file and the network.
    ...["exec", "--json", "--skip-git-repo-check", "--dangerously-bypass-approvals-and-sandbox"],
    ...options,
    ...(conversation ? ["resume", conversation] : []),
    "-",
  ],
  reader: (transcript) => (event) => read(transcript, event),
  reportsRunningTotal: true,
};
