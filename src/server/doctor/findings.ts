import type { ServerSettings } from "../../config/server.js";
import type { Host } from "../../core/ports/context.js";

export interface Finding {
  status: "ok" | "warn" | "fail";
  subject: string;
  detail: string;
  /** Null if nothing is wrong. */
  fix: string | null;
}

/** What the checks look at. */
export interface Setup {
  env: NodeJS.ProcessEnv;
  host: Host;
  /** Null if they do not load. */
  settings: Omit<ServerSettings, "token"> | null;
}

/** A check changes nothing. */
export type Check = (setup: Setup) => Finding[] | Promise<Finding[]>;

export const ok = (subject: string, detail: string): Finding => ({ status: "ok", subject, detail, fix: null });

export const warn = (subject: string, detail: string, fix: string): Finding => ({
  status: "warn",
  subject,
  detail,
  fix,
});

export const fail = (subject: string, detail: string, fix: string): Finding => ({
  status: "fail",
  subject,
  detail,
  fix,
});

export const orElse = (findings: Finding[], allWell: Finding): Finding[] =>
  findings.length > 0 ? findings : [allWell];
