import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Agent, Profile } from "../../core/settings.js";
import type { Environment } from "../environment.js";

interface Access {
  /** Any one of these is enough. */
  keys: [string, ...string[]];
  /** Where the provider is, and which account. Not secret. */
  settings: string[];
  /** The login file is FOLDER/file, where FOLDER is the variable's value or else `~/folder`. */
  login: { variable: string; folder: string; file: string; command: string };
}

export const ACCESS: Record<Agent, Access> = {
  claude: {
    keys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"],
    settings: ["ANTHROPIC_BASE_URL"],
    login: {
      variable: "CLAUDE_CONFIG_DIR",
      folder: ".claude",
      file: ".credentials.json",
      command: "claude auth login",
    },
  },
  codex: {
    keys: ["CODEX_API_KEY", "OPENAI_API_KEY"],
    settings: ["OPENAI_BASE_URL"],
    login: { variable: "CODEX_HOME", folder: ".codex", file: "auth.json", command: "codex login" },
  },
  gemini: {
    keys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
    settings: ["GOOGLE_GEMINI_BASE_URL", "GOOGLE_GENAI_USE_VERTEXAI", "GOOGLE_CLOUD_PROJECT", "GOOGLE_CLOUD_LOCATION"],
    login: { variable: "GEMINI_CLI_HOME", folder: "", file: ".gemini/oauth_creds.json", command: "gemini" },
  },
  opencode: {
    keys: ["OPENCODE_API_KEY"],
    settings: ["OPENCODE_CONFIG_CONTENT"],
    login: {
      variable: "XDG_DATA_HOME",
      folder: ".local/share",
      file: "opencode/auth.json",
      command: "opencode auth login",
    },
  },
};

/** The operator's login file, if there is one. */
export function findLogin(agent: Agent, env: Environment): string | null {
  const { variable, folder, file } = ACCESS[agent].login;
  const parent = env[variable] || (env.HOME && join(env.HOME, folder));
  return parent && existsSync(join(parent, file)) ? join(parent, file) : null;
}

/** Why a preset could not sign in. It opens no file. */
export function presetProblem(profile: Profile, env: Environment): { detail: string; remedy: string } | null {
  const { agent } = profile;
  if (!agent) return null;
  const { keys, login } = ACCESS[agent];
  if ([...keys, ...profile.env].some((name) => env[name]?.trim()) || findLogin(agent, env)) return null;
  return {
    detail: `${agent} has no API key and no login.`,
    remedy: `Set ${keys[0]} for the server and restart it, or sign in with \`${login.command}\` as the server's user.`,
  };
}
