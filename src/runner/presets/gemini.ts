import type { Environment } from "../environment.js";
import { amountOf, textAt, valueAt } from "./json.js";
import type { Preset } from "./preset.js";
import { direct, throughGateway, vertexHosts } from "./routes.js";
import type { Transcript } from "./transcript.js";

const RESULT_HINT = "Your file tools reach only the workspace. Use the shell to write the file $KANBOUNCE_RESULT.\n";

function authType({ GEMINI_API_KEY, GOOGLE_API_KEY, GOOGLE_GENAI_USE_VERTEXAI }: Environment): string {
  if (GOOGLE_GENAI_USE_VERTEXAI?.toLowerCase() === "true") return "vertex-ai";
  if (GEMINI_API_KEY) return "gemini-api-key";
  return GOOGLE_API_KEY ? "vertex-ai" : "oauth-personal";
}

function read(transcript: Transcript, event: unknown): void {
  switch (textAt(event, "type")) {
    case "init":
      transcript.conversation ??= textAt(event, "session_id");
      break;
    case "message":
      if (textAt(event, "role") !== "assistant") break;
      transcript.answered();
      // A message comes in pieces, and ends at a tool call.
      transcript.message = (transcript.message ?? "") + (textAt(event, "content") ?? "");
      break;
    case "tool_use":
      transcript.answered();
      transcript.message = null;
      break;
    case "error":
      if (textAt(event, "severity") !== "warning") transcript.failed(textAt(event, "message"));
      break;
    case "result": {
      const stats = valueAt(event, "stats");
      const [inputTokens, outputTokens] = [amountOf(stats, "input_tokens"), amountOf(stats, "output_tokens")];
      transcript.usage = { inputTokens, outputTokens, costUsd: null };
      const reason = textAt(event, "error", "message");
      if (textAt(event, "status") !== "error") transcript.answered();
      else if (reason || !transcript.hasFailed) transcript.failed(reason);
    }
  }
}

export const gemini: Preset = {
  access: () => ({
    keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
    settings: ["GOOGLE_GEMINI_BASE_URL", "GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"],
    login: { variable: "GEMINI_CLI_HOME", folder: "", file: ".gemini/oauth_creds.json", command: "gemini" },
  }),
  route(env, standIn) {
    if (authType(env) === "vertex-ai")
      return direct(vertexHosts(env.GOOGLE_CLOUD_LOCATION), env.GOOGLE_VERTEX_BASE_URL);
    const keys = ["GEMINI_API_KEY", "GOOGLE_API_KEY"];
    return (
      throughGateway(env, standIn, keys, ["GOOGLE_GEMINI_BASE_URL", "https://generativelanguage.googleapis.com"]) ??
      direct(["cloudcode-pa.googleapis.com", "oauth2.googleapis.com"], env.GOOGLE_GEMINI_BASE_URL)
    );
  },
  skillsFolder: ".gemini/skills",
  configure(variables) {
    const settings = {
      security: { auth: { selectedType: authType(variables) } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    };
    return {
      env: { NO_BROWSER: "true" },
      files: { ".gemini/settings.json": JSON.stringify(settings), ".gemini/GEMINI.md": RESULT_HINT },
    };
  },
  arguments: (options, conversation) => [
    ...["--skip-trust", "--output-format", "stream-json", "--approval-mode", "yolo"],
    ...(conversation ? ["--resume", conversation] : []),
    ...options,
  ],
  reader: (transcript) => (event) => read(transcript, event),
  reportsRunningTotal: false,
};
