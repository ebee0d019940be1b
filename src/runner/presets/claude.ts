import { join } from "node:path";
import { parseArgs } from "node:util";
import type { McpServer, Profile } from "../../core/model/settings.js";
import { mcpEntries } from "../agent/mcp.js";
import { keepsHostedTools, type Preset } from "./preset.js";
import { reader } from "./readers/claude.js";
import { bedrockHosts, direct, isOn, throughGateway, vertexHosts, without } from "./routes.js";

const KEYS: [string, ...string[]] = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"];
const NO_APPROVALS = ["--permission-mode", "bypassPermissions"];
const TOOLS = "Bash,Read,Edit,Write,NotebookEdit,Glob,Grep,Skill,Task,WebFetch,WebSearch";
/** Claude Code refuses to bypass permissions as root, so there each tool is allowed by name. */
const noApprovalsAsRoot = (servers: string[]): string[] => [
  ...["--allowedTools", [TOOLS, ...servers.map((name) => `mcp__${name}`)].join()],
  ...["--permission-mode", "acceptEdits", "--permission-prompts", "none"],
];
const MCP_FILE = ".claude/mcp-servers.json";
/** The second variable picks the tool that writes the whole to-do list each time. */
const WITH_TODO_LIST = { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1", CLAUDE_CODE_ENABLE_TASKS: "0" };
/**
 * These settings are given by a flag, and so outrank a repository's. They are in the usual file too, in case `args` has
 * that flag too.
 */
const SETTINGS_FILE = ".claude/board-settings.json";
const QUIET = { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" };
/** All of these tools but the first come with a login, and act on its account or in its cloud. */
const HOSTED_TOOLS = [
  ...["WebSearch", "RemoteTrigger", "Agent(isolation:remote)", "Artifact", "Projects", "DesignSync", "ClaudeDesign"],
  ...["PushNotification", "SendUserFile"],
];

function settings(profile: Profile): object {
  // WebFetch would first ask api.anthropic.com about each host, past the gateway.
  const always = { skipWebFetchPreflight: true };
  if (keepsHostedTools(profile)) return always;
  // A repository's settings can set variables, and this one adds anything to each request.
  const plainRequests = !profile.env.includes("CLAUDE_CODE_EXTRA_BODY") && { CLAUDE_CODE_EXTRA_BODY: "" };
  return {
    ...always,
    disableClaudeAiConnectors: true,
    disableRemoteControl: true,
    syncClaudeAiPlugins: false,
    syncClaudeAiSkills: false,
    env: { ...QUIET, ...plainRequests },
  };
}

const mcpEntry = (server: McpServer): object =>
  "url" in server ? { type: "http", url: server.url } : { command: server.command[0], args: server.command.slice(1) };

const BUDGET = "max-budget-usd";

function budgetArguments(usd: number, args: string[]): string[] {
  const { values } = parseArgs({ args, options: { [BUDGET]: { type: "string" } }, strict: false });
  return Number(values[BUDGET]) < usd ? [] : [`--${BUDGET}`, String(usd)];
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
    if (isOn(env.CLAUDE_CODE_USE_BEDROCK))
      return without(KEYS, env, direct(bedrockHosts(env), env.ANTHROPIC_BEDROCK_BASE_URL));
    if (isOn(env.CLAUDE_CODE_USE_VERTEX))
      return without(KEYS, env, direct(vertexHosts(env.CLOUD_ML_REGION), env.ANTHROPIC_VERTEX_BASE_URL));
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
  configure: (_variables, profile) => ({
    env: { ...QUIET, ...WITH_TODO_LIST },
    files: {
      [MCP_FILE]: JSON.stringify({ mcpServers: mcpEntries(profile, mcpEntry) }),
      [SETTINGS_FILE]: JSON.stringify(settings(profile)),
      ".claude/settings.json": JSON.stringify(settings(profile)),
    },
  }),
  arguments: ({ options, conversation, asRoot, servers, home, hostedTools }) => [
    ...["-p", "--output-format", "stream-json", "--verbose"],
    // Without the strict flag, Claude Code would start the servers of the repository's .mcp.json too.
    ...["--mcp-config", join(home, MCP_FILE), "--strict-mcp-config"],
    ...["--settings", join(home, SETTINGS_FILE)],
    ...(hostedTools ? [] : ["--disallowedTools", HOSTED_TOOLS.join()]),
    ...(asRoot ? noApprovalsAsRoot(servers) : NO_APPROVALS),
    ...(conversation ? ["--resume", conversation] : []),
    ...options,
  ],
  reader,
  budgetArguments,
  usualModel: { name: "claude-opus-5-5", aliases: /^(default|best|opus|opusplan)(\[1m\])?$/ },
  reportsRunningTotal: false,
};
