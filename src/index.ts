import { dirname, resolve } from "node:path";
import { parseConfig } from "./config/file.js";
import { privateFiles } from "./config/private.js";
import type { ConfigInput } from "./config/schema.js";
import { Board } from "./core/board.js";
import { type Clock, systemClock } from "./core/clock.js";
import type { Context } from "./core/context.js";
import type { Log } from "./core/log.js";
import type { DispatchReport } from "./core/runs/dispatch-pass.js";
import { Dispatcher } from "./dispatch/dispatcher.js";
import { localHost } from "./dispatch/host.js";
import { createLocalRunner } from "./runner/local.js";
import { openStore } from "./store/sqlite.js";

export { ConfigError } from "./config/error.js";
export type { CardPage, CardQuery, FeedbackCall, RouteAnswer, RouteCall } from "./core/board.js";
export type { NewTask } from "./core/cards.js";
export type { Outcome } from "./core/commands/command.js";
export { BoardError } from "./core/errors.js";
export type { AgentResult, Lane, PushOutcome, Role, RunOutcome, Spending, Usage, Work } from "./core/model.js";
export type { Brief } from "./core/runs/brief.js";
export type { Claim } from "./core/runs/claim.js";
export type { Block } from "./core/stops.js";
export type { CardSummary, CardView, FeedbackView, HoldView as Hold, ReviewView, RunView } from "./core/views/cards.js";
export type { Stats } from "./core/views/stats.js";
export type { Clock, ConfigInput, DispatchReport, Log, OpenBoard };

export interface BoardOptions {
  /** What kanbounce.yml would hold. Relative paths in it start at the current directory. */
  config?: ConfigInput;
  /** The folder for checkouts and logs. Left out, the database's own. */
  home?: string;
  clock?: Clock;
  log?: Log;
}

const QUIET: Log = { info() {}, warn() {}, error: (fields, message) => console.error(`kanbounce: ${message}`, fields) };

/** Naming `Dispatcher` in the class would make every consumer load the runner's types, and so Node's. */
interface Dispatching {
  dispatchOnce(): DispatchReport;
  idle(): Promise<void>;
  stop(): Promise<void>;
}

class OpenBoard extends Board {
  readonly #dispatcher: Dispatching;

  constructor(context: Context, dispatcher: Dispatching) {
    super(context);
    this.#dispatcher = dispatcher;
  }

  /** Starts an agent for each card that may run now, within `concurrency`, and does not wait for them. */
  dispatchOnce(): DispatchReport {
    return this.#dispatcher.dispatchOnce();
  }

  /** Resolves once the runs that `dispatchOnce` started have ended. */
  idle(): Promise<void> {
    return this.#dispatcher.idle();
  }

  /** Ends those runs, and closes the database. */
  async close(): Promise<void> {
    await this.#dispatcher.stop();
    this.context.store.close();
  }
}

/** Opens the board in the SQLite file at `path`, making it if need be. It needs no server and no GitHub. */
export function openBoard(path: string, options: BoardOptions = {}): OpenBoard {
  const { clock = systemClock, log = QUIET, home = dirname(path) } = options;
  const config = parseConfig(options.config ?? {}, process.cwd());
  const context = { store: openStore(path), clock, config, host: localHost() };
  const hidden = [...["", "-wal", "-shm"].map((suffix) => resolve(path + suffix)), ...privateFiles(process.env)];
  const runner = createLocalRunner({ home: resolve(home), env: process.env, clock, hidden });
  return new OpenBoard(context, new Dispatcher(context, { runner, log }));
}
