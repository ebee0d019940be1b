import type { DispatchReport } from "../core/board/dispatch-pass.js";
import type { Actor } from "../core/model/card.js";
import type { Context } from "../core/ports/context.js";
import type { Outcome } from "../core/rules/commands/command.js";
import type { TranscriptPart } from "../core/text/transcript.js";
import type { DiffReader } from "../core/views/diffs.js";
import type { Tally } from "../core/views/tallies.js";

export interface LogPlace {
  run: number;
  /** An offset in bytes. */
  from: number;
  /** Whether the log may still grow. */
  live: boolean;
  /** The most bytes before the log's end to start at. */
  tail?: number;
}

/** A bounded part of a log, which ends between characters. */
export interface LogChunk {
  text: string;
  /** Where it starts. */
  from: number;
  /** The offset to read on from. */
  next: number;
  /** Whether there is more to read already. */
  more: boolean;
}

export interface HealthReport {
  /** What is wrong with the server; empty when it is well. */
  problems: string[];
  /** Trouble that a restart would not end, such as an outage at GitHub. */
  warnings: string[];
}

export interface ReloadReport {
  /** The keys of kanbounce.yml whose new values are in force. */
  changed: string[];
  /** The keys and variables whose new values are not. */
  needs_restart: string[];
}

/** What the API needs of the rest of the server. Each call throws a `BoardError` to refuse. */
export interface Services {
  context: Context;
  /** What callers of /api/v1 must present. */
  token: string;
  tally: Tally;
  dispatchOnce(): DispatchReport;
  reload(): ReloadReport;
  /** Asks GitHub whether the App is installed on OWNER/NAME, and returns the name by which the board knows it. */
  resolveRepo(name: string, base?: string): Promise<string>;
  adopt(by: Actor, cardId: number, url: string): Promise<Outcome>;
  /** These two take a pull request of OWNER/NAME, and return the id of the card that has it then. */
  review(by: Actor, repo: string, number: number): Promise<number>;
  adoptPull(by: Actor, repo: string, number: number): Promise<number>;
  readLog(place: LogPlace): Promise<LogChunk>;
  /** Null if there is none. */
  readPicture(runId: number, number: number): Promise<Uint8Array<ArrayBuffer> | null>;
  diffs: DiffReader;
  readTranscript(place: LogPlace): Promise<TranscriptPart>;
  /** One line on what a live run's agent is doing. It is from the log, and so for those who may read that. */
  doingNow(runId: number): string | null;
  health(): HealthReport;
  quotas(): { installation: number; remaining: number }[];
  /** For a fault that is not the caller's. */
  logError(error: unknown): void;
}
