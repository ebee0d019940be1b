import type { McpServer, Profile } from "../../core/settings.js";
import type { Progress } from "../agent/progress.js";
import { addUsage } from "../agent/usage.js";
import { amountOf, textAt, valueAt } from "../json.js";
import { mcpEntries } from "../mcp.js";
import { PROVIDERS, routeOpencode } from "./opencode-route.js";
import type { Access, Preset } from "./preset.js";

/** It can use any provider, and gets the credentials only of the one in `model: PROVIDER/MODEL`. */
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

function read(progress: Progress, event: unknown): void {
  progress.open(textAt(event, "sessionID"));
  switch (textAt(event, "type")) {
    case "text":
      progress.answered();
      progress.message = textAt(event, "part", "text");
      break;
    case "tool_use":
      progress.answered();
      break;
    case "step_finish": {
      const tokens = valueAt(event, "part", "tokens");
      const input = { fresh: amountOf(tokens, "input"), cached: amountOf(valueAt(tokens, "cache"), "read", "write") };
      progress.usage = addUsage(progress.usage, {
        inputTokens: amountOf(input, "fresh", "cached"),
        outputTokens: amountOf(tokens, "output", "reasoning"),
        costUsd: amountOf(valueAt(event, "part"), "cost"),
      });
      break;
    }
    case "error": {
      const data = valueAt(event, "error", "data");
      progress.failed(textAt(data, "message") ?? textAt(event, "error", "name"), amountOf(data, "statusCode"));
    }
  }
}

export const opencode: Preset = {
  access,
  route: routeOpencode,
  skillsFolder: ".config/opencode/skills",
  configure: (_variables, profile) => ({
    env: { OPENCODE_DISABLE_AUTOUPDATE: "true" },
    files: { ".config/opencode/opencode.json": JSON.stringify({ mcp: mcpEntries(profile, mcpEntry) }) },
  }),
  arguments: ({ options, conversation }) => [
    ...["run", "--format", "json", "--auto"],
    ...(conversation ? ["--session", conversation] : []),
    ...options,
  ],
  reader: (progress) => (event) => read(progress, event),
  reportsRunningTotal: false,
};
