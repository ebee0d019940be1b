import { join } from "node:path";
import type { McpServer, Profile } from "../../core/model/settings.js";
import { mcpEntries } from "../agent/mcp.js";
import type { Environment } from "../tools/environment.js";
import type { Preset } from "./preset.js";
import { reader, readRecord } from "./readers/gemini.js";
import { direct, throughGateway, vertexHosts, without } from "./routes.js";

const KEYS: [string, ...string[]] = ["GEMINI_API_KEY", "GOOGLE_API_KEY"];
const RESULT_HINT = "Your file tools reach only the workspace. Use the shell to write the file $KANBOUNCE_RESULT.\n";

/** No server can have this name. An empty list would allow all. */
const NO_SERVER = ".";

/** The file is not in `policies`, which Gemini CLI would read for a profile that keeps these tools too. */
const POLICY_FILE = ".gemini/board-policy.toml";
/** Google does the fetching for `web_fetch` too. */
const NO_HOSTED_TOOLS = `[[rule]]
toolName = ["google_web_search", "web_fetch"]
decision = "deny"
priority = 999
`;
const LOGIN_HOSTS = ["cloudcode-pa.googleapis.com", "oauth2.googleapis.com", "www.googleapis.com"];

function mcpEntry(server: McpServer, profile: Profile): object {
  if ("url" in server) return { httpUrl: server.url };
  // Gemini CLI withholds secret variables unless they are named. It fills these in itself, so no value is in the file.
  const env = Object.fromEntries(profile.env.map((name) => [name, `\${${name}:-}`]));
  return { command: server.command[0], args: server.command.slice(1), env };
}

export function authType({ GEMINI_API_KEY, GOOGLE_API_KEY, GOOGLE_GENAI_USE_VERTEXAI }: Environment): string {
  if (GOOGLE_GENAI_USE_VERTEXAI?.toLowerCase() === "true") return "vertex-ai";
  if (GEMINI_API_KEY) return "gemini-api-key";
  return GOOGLE_API_KEY ? "vertex-ai" : "oauth-personal";
}

export const gemini: Preset = {
  access: () => ({
    keys: KEYS,
    settings: [
      "GOOGLE_GEMINI_BASE_URL",
      "GOOGLE_GENAI_USE_VERTEXAI",
      "GOOGLE_CLOUD_PROJECT",
      "GOOGLE_CLOUD_PROJECT_ID",
      "GOOGLE_CLOUD_LOCATION",
    ],
    login: { variable: "GEMINI_CLI_HOME", folder: "", file: ".gemini/oauth_creds.json", command: "gemini" },
  }),
  route(env, standIn) {
    if (authType(env) === "vertex-ai")
      return without(
        ["GEMINI_API_KEY"],
        env,
        direct(vertexHosts(env.GOOGLE_CLOUD_LOCATION), env.GOOGLE_VERTEX_BASE_URL),
      );
    return (
      throughGateway(env, standIn, KEYS, ["GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com"]) ??
      direct(LOGIN_HOSTS, env.GOOGLE_GEMINI_BASE_URL)
    );
  },
  skillsFolder: ".gemini/skills",
  configure(variables, profile) {
    const settings = {
      security: { auth: { selectedType: authType(variables) } },
      mcpServers: mcpEntries(profile, (server) => mcpEntry(server, profile)),
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    };
    return {
      env: { NO_BROWSER: "true" },
      files: {
        ".gemini/settings.json": JSON.stringify(settings),
        ".gemini/GEMINI.md": RESULT_HINT,
        [POLICY_FILE]: NO_HOSTED_TOOLS,
      },
    };
  },
  arguments: ({ options, conversation, servers, home, hostedTools }) => [
    // Without this list, Gemini CLI would start the servers of the repository's .gemini/settings.json too.
    ...["--allowed-mcp-server-names", servers.join() || NO_SERVER],
    // An admin's policy outranks a repository's, but is ignored on a machine that has policies of its own.
    ...(hostedTools ? [] : ["--admin-policy", "--policy"].flatMap((flag) => [flag, join(home, POLICY_FILE)])),
    ...["--skip-trust", "--output-format", "stream-json", "--approval-mode", "yolo"],
    ...(conversation ? ["--resume", conversation] : []),
    ...options,
  ],
  reader,
  readRecord,
  usualModel: { name: "gemini-3.1-pro-preview", aliases: /^(auto(-.*)?|pro|flash|flash-lite)$/ },
  reportsRunningTotal: false,
};
