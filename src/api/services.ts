import type { Board } from "../core/board.js";
import type { DispatchReport } from "../core/dispatch-pass.js";

/** What the API needs of the rest of the server. Each call throws a `BoardError` to refuse. */
export interface Services {
  board: Board;
  /** What callers of /api/v1 must present. */
  token: string;
  dispatchOnce(): DispatchReport;
  /** Asks GitHub whether the App is installed on OWNER/NAME, and returns the name by which the board knows it. */
  resolveRepo(name: string): Promise<string>;
  adopt(cardId: number, url: string): Promise<void>;
  /** What is wrong with the server; empty when it is well. */
  problems(): string[];
  /** For a fault that is not the caller's. */
  logError(error: unknown): void;
}
