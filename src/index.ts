import { dirname, resolve } from "node:path";
import { parseConfig } from "./config/file.js";
import { privateFiles } from "./config/private.js";
import type { ConfigInput } from "./config/schema.js";
import { Board } from "./core/board/board.js";
import type { DispatchReport } from "./core/board/dispatch-pass.js";
import type { Context } from "./core/ports/context.js";
import { followPaths } from "./core/rules/repos/paths.js";
import { type Clock, systemClock } from "./core/tools/clock.js";
import type { Log } from "./core/tools/log.js";
import { Dispatcher } from "./dispatch/dispatcher.js";
import { localHost } from "./dispatch/host.js";
import { createLocalRunner } from "./runner/local/local.js";
import { openStore } from "./store/sqlite.js";

export { ConfigError } from "./config/error.js";
export type { CardPage, CardQuery, FeedbackCall, RouteAnswer, RouteCall } from "./core/board/board.js";
export type { Brief } from "./core/model/brief.js";
export type { Lane } from "./core/model/card.js";
export type { AgentResult, PushOutcome, Role, RunOutcome, Spending, Usage, Work } from "./core/model/runs.js";
export type { Claim } from "./core/prompts/claim.js";
export type { NewTask } from "./core/rules/cards/create.js";
export type { Block } from "./core/rules/cards/stops.js";
export type { Outcome } from "./core/rules/commands/command.js";
export { BoardError } from "./core/tools/errors.js";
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
  followPaths(context);
  const hidden = [...["", "-wal", "-shm"].map((suffix) => resolve(path + suffix)), ...privateFiles(process.env)];
  const runner = createLocalRunner({ home: resolve(home), env: process.env, clock, hidden });
  return new OpenBoard(context, new Dispatcher(context, { runner, log }));
}
