import type { McpServer, Profile } from "../../core/model/settings.js";
import { mcpEntries } from "../agent/mcp.js";
import { NO_HOSTED_TOOLS, ZEN_BY_GATEWAY } from "./opencode-plugins.js";
import { PROVIDERS, routeOpencode } from "./opencode-route.js";
import { type Access, keepsHostedTools, type Preset } from "./preset.js";
import { reader } from "./readers/opencode.js";

/** OpenCode can use any provider, and gets the credentials only of the one in `model: PROVIDER/MODEL`. */
function access({ model }: Profile): Access {
  const provider = model?.split("/")[0];
  return {
    keys: [PROVIDERS.get(provider ?? "")?.variable ?? "OPENCODE_API_KEY"],
    settings: ["OPENCODE_CONFIG_CONTENT"],
    login: {
      variable: "XDG_DATA_HOME",
      folder: ".local/share",
      file: "opencode/auth.json",
      entry: provider,
      command: "opencode auth login",
    },
  };
}

const mcpEntry = (server: McpServer): object =>
  "url" in server ? { type: "remote", url: server.url, oauth: false } : { type: "local", command: server.command };

function files(profile: Profile): Record<string, string> {
  const hostedTools = keepsHostedTools(profile);
  const closed = !hostedTools && { share: "disabled", permission: { websearch: "deny" } };
  return {
    ".config/opencode/opencode.json": JSON.stringify({ mcp: mcpEntries(profile, mcpEntry), ...closed }),
    ".config/opencode/plugins/board.js": ZEN_BY_GATEWAY + (hostedTools ? "" : NO_HOSTED_TOOLS),
    // At each start OpenCode installs a package for plugins here, which ours do not need, and a sealed run could not fetch.
    ".config/opencode/package.json": "{}",
    ".config/opencode/.npmrc": "offline=true\n",
  };
}

export const opencode: Preset = {
  access,
  route: routeOpencode,
  skillsFolder: ".config/opencode/skills",
  configure: (_variables, profile) => ({
    env: { OPENCODE_DISABLE_AUTOUPDATE: "true" },
    files: files(profile),
  }),
  arguments: ({ options, conversation }) => [
    ...["run", "--format", "json", "--auto"],
    ...(conversation ? ["--session", conversation] : []),
    ...options,
  ],
  reader,
  reportsRunningTotal: false,
};
