/** The operator's configuration, with the names that kanbounce.yml uses. Durations are milliseconds. */

import { isAmongBots } from "../text/bots.js";

export const AGENTS = ["claude", "codex", "gemini", "opencode"] as const;
export type Agent = (typeof AGENTS)[number];

export const isPreset = (agent: string | null): agent is Agent => AGENTS.some((preset) => preset === agent);

export type McpServer = { command: string[] } | { url: string };

/** A server that the work's tests need, such as a database. */
export interface Service {
  run: string[];
  /** On loopback. It is ready once this answers. */
  port: number;
}

export const RUNNERS = ["local", "actions"] as const;
export type RunnerName = (typeof RUNNERS)[number];

export interface Profile {
  runner: RunnerName;
  /** A preset, a program that speaks the Agent Client Protocol, or null for one that follows the worker contract. */
  agent: Agent | "acp" | null;
  /** For a preset, the program that its flags are added to. */
  command: string[];
  model: string | null;
  args: string[];
  /** Names of the server's variables that the agent gets too. */
  env: string[];
  skills_dirs: string[];
  mcp_servers: Record<string, McpServer>;
  /** More folders that a confined agent sees, read-only. */
  reads: string[];
  /** The repositories that may use it; null for any. */
  repos: string[] | null;
  /** A program and its arguments, run in the checkout before the agent. */
  setup: string[] | null;
  /** The same, run on the author's work before it is pushed. */
  verify: string[] | null;
  services: Service[] | null;
  /** Names of the server's variables that only `setup` gets. */
  setup_env: string[];
  timeout: number;
  sandbox: "auto" | "none";
  /** The hosts that it may reach besides its provider and the registries, or all of them. */
  network: string[] | "open";
}

/** Whether nothing limits the hosts that its runs reach. */
export const hasOpenNetwork = ({ sandbox, network }: Profile): boolean => sandbox === "none" || network === "open";

export const DISPATCH_LANES = ["acceptance", "blocked", "triage", "done"] as const;

export interface Schedule {
  name: string;
  cron: string;
  title: string;
  body: string;
}

/** What a repository may override. */
export interface Settings {
  author: string | null;
  reviewer: string | null;
  max_review_rounds: number;
  settle: number | "auto";
  feedback: "all" | "mentions";
  /** The profile that sorts what is in doubt. */
  screener: string | null;
  instructions: string | null;
  review_instructions: string | null;
  /** Null means the author. */
  planner: string | null;
  stack: boolean;
  review_pulls: boolean;
  adopt_from: string[];
  schedules: Schedule[];
  label: string;
  skills: string[];
  trusted_bots: string[];
  /** A card that enters one of these sends a `repository_dispatch`. */
  dispatch_on: (typeof DISPATCH_LANES)[number][];
  /** Null means the default branch. */
  base: string | null;
  ignore_checks: string[];
  draft: boolean;
  second_approval: boolean;
  hold_stranger_code: boolean;
  sign_off: boolean;
  sign_commits: boolean;
  /** These three take the place of the profile's. */
  setup: string[] | null;
  verify: string[] | null;
  services: Service[] | null;
}

/** Null means no limit. */
interface SpendingLimits {
  runs_per_day: number | null;
  open_prs_per_repo: number | null;
  usd_per_day: number | null;
  usd_per_card: number | null;
}

export interface Config {
  /** The accounts whose repositories the board serves. Null for the one that owns the App. */
  owners: string[] | null;
  profiles: ReadonlyMap<string, Profile>;
  defaults: Settings;
  limits: SpendingLimits;
  concurrency: number;
  actions_concurrency: number;
  reconcile_every: number;
  default_workdir: string | null;
}

/** The profile, with the first word of its own and its MCP servers' commands changed. */
export function withPrograms(profile: Profile, change: (program: string) => string): Profile {
  const changed = (command: string[]): string[] => command.map((word, index) => (index === 0 ? change(word) : word));
  const servers = Object.entries(profile.mcp_servers).map(([name, server]) => [
    name,
    "command" in server ? { command: changed(server.command) } : server,
  ]);
  return { ...profile, command: changed(profile.command), mcp_servers: Object.fromEntries(servers) };
}

export type RepoCommands = Pick<Settings, "setup" | "verify" | "services">;

export const commandsOf = (settings: Settings, profile: Profile): RepoCommands => ({
  setup: settings.setup ?? profile.setup,
  verify: settings.verify ?? profile.verify,
  services: settings.services ?? profile.services,
});

/** As it was written. */
export const commandText = (command: string[]): string =>
  (command[0] === "sh" && command[1] === "-c" && command.length === 3 ? command.slice(2) : command).join(" ");

export const isTrustedBot = ({ trusted_bots }: Settings, login: string): boolean => isAmongBots(trusted_bots, login);
