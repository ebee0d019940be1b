import type { Profile } from "../../core/model/settings.js";
import { mcpVariables } from "../agent/mcp.js";
import { keepsHostedTools, type Preset } from "./preset.js";
import { reader, readRecord } from "./readers/codex.js";
import { diffsOfEdits } from "./readers/codex-diffs.js";
import { direct, throughGateway } from "./routes.js";

const KEYS: [string, ...string[]] = ["CODEX_API_KEY", "OPENAI_API_KEY"];

/** `apps` are a login's connectors, and `plugins` are fetched from GitHub and the account at each start. */
const NO_HOSTED_TOOLS = [
  'web_search = "disabled"',
  "features.apps = false",
  "features.plugins = false",
  "features.image_generation = false",
];

/** JSON's strings and lists are TOML's too, but for this one character. */
const toml = (value: unknown): string => JSON.stringify(value).replaceAll("\x7f", "\\u007f");

function mcpSettings(profile: Profile): string[] {
  return Object.entries(profile.mcp_servers).flatMap(([name, server]) => {
    const keys =
      "url" in server
        ? server
        : { command: server.command[0], args: server.command.slice(1), env_vars: mcpVariables(profile) };
    return Object.entries(keys).map(([key, value]) => `mcp_servers.${name}.${key} = ${toml(value)}`);
  });
}

/** Codex does not read OPENAI_BASE_URL itself. */
function settings(baseUrl: string | undefined, profile: Profile): string {
  const provider = [
    'model_provider = "gateway"',
    'model_providers.gateway.name = "gateway"',
    `model_providers.gateway.base_url = ${JSON.stringify(baseUrl)}`,
    "model_providers.gateway.requires_openai_auth = true",
  ];
  const quiet = ["check_for_update_on_startup = false", "analytics.enabled = false"];
  const tools = [
    "tools.update_plan.enabled = true",
    ...(keepsHostedTools(profile) ? [] : NO_HOSTED_TOOLS),
    ...mcpSettings(profile),
  ];
  return `${[...quiet, 'cli_auth_credentials_store = "file"', ...tools, ...(baseUrl ? provider : [])].join("\n")}\n`;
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
  configure({ CODEX_API_KEY, OPENAI_API_KEY, OPENAI_BASE_URL }, profile) {
    const key = CODEX_API_KEY ?? OPENAI_API_KEY;
    const env: Record<string, string> = key ? { CODEX_API_KEY: key } : {};
    return { env, files: { ".codex/config.toml": settings(OPENAI_BASE_URL, profile) } };
  },
  arguments: ({ options, conversation, hostedTools }) => [
    // Codex's own sandbox cannot start inside another, and would keep the agent from the result file and the network.
    ...["exec", "--json", "--skip-git-repo-check", "--dangerously-bypass-approvals-and-sandbox"],
    // A trusted project's own config.toml outranks the one in the agent's home.
    ...(hostedTools ? [] : NO_HOSTED_TOOLS.flatMap((setting) => ["--config", setting.replace(" = ", "=")])),
    ...options,
    ...(conversation ? ["resume", conversation] : []),
    "-",
  ],
  reader,
  readRecord,
  usualModel: { name: "gpt-6-astra" },
  supplement: diffsOfEdits,
  reportsRunningTotal: true,
};
