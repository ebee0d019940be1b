/** The operator's configuration, with the names that kanbounce.yml uses. Durations are milliseconds. */

export interface Profile {
  command: string[];
  /** Names of the server's variables that the agent gets too. */
  env: string[];
  skills_dirs: string[];
  timeout: number;
  sandbox: "auto" | "none";
}

/** What a repository may override. */
export interface Settings {
  author: string | null;
  reviewer: string | null;
  max_review_rounds: number;
  settle: number | "auto";
  feedback: "all" | "mentions";
  label: string;
  skills: string[];
  trusted_bots: string[];
}

export interface Config {
  profiles: ReadonlyMap<string, Profile>;
  defaults: Settings;
  concurrency: number;
  reconcile_every: number;
  default_workdir: string | null;
}
