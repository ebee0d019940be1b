/** The servers that run beside an agent or a check, and end with it. */

import { setTimeout as sleep } from "node:timers/promises";
import { commandText, type Service } from "../../core/model/settings.js";
import { code } from "../../core/text/markdown.js";
import { clip, oneLine, paragraphs } from "../../core/text/plain.js";
import type { Loopback } from "../network/loopback.js";
import type { Reach } from "../network/policy.js";
import type { Connection } from "../network/run-network.js";
import { NotReady } from "../ports/run-failure.js";
import type { Ending, Launcher } from "./launcher.js";
import type { Place } from "./surroundings.js";

const PATIENCE_MS = 60_000;
// These times are waits for another process, so they are real time and not the board's clock.
const POLL_MS = 50;
/** What puts a server in the background, as `pg_ctl start` does, exits just after the port has opened. */
const SETTLE_MS = 300;
const LONGEST_NAME = 100;
const LAST_WORDS = 1000;
const REMEDY = "Mend it in `services`. A service must stay in the foreground, and answer on its port within a minute.";

interface Started {
  service: Service;
  connection: Connection;
  stop: AbortController;
  ended: Promise<Ending>;
  /** Set once the service has ended. */
  ending?: Ending;
  /** Once a service is ready, its output is kept out of the log, where it would bury the agent's. */
  isReady: boolean;
}

const nameOf = ({ run }: Service): string => `The service ${code(clip(oneLine(commandText(run)), LONGEST_NAME))}`;

/** How a service ended, as in "exited with code 1". */
const howItEnded = ({ failure }: Ending): string =>
  failure
    ? (failure.error.split("\n")[0] ?? "").replace(/^It |[.:]$/g, "").replace(/^Could/, "could")
    : "exited with code 0";

function notReady(headline: string, output: string, remedy = REMEDY): NotReady {
  const error = paragraphs(headline, output);
  return new NotReady({ kind: "refused", error, remedy }, error);
}

export class Services {
  readonly #started: Started[] = [];

  constructor(
    private readonly launcher: Launcher,
    private readonly loopback: Loopback,
    private readonly place: Place,
    private readonly reach: Reach,
  ) {}

  /**
   * Starts the services in their order, since one may need those before it. Throws `NotReady`. Call `stop` however it
   * ends.
   */
  async start(services: Service[], leavesGitAlone: boolean): Promise<void> {
    const { launcher, loopback, place, reach } = this;
    const { record, marker, signal } = launcher.parts;
    const markers = services.map(({ port }) => `${marker}-${port}`);
    record.write("services", markers);
    for (const [index, service] of services.entries()) {
      await this.#refuseIfTaken(service);
      const connection = await launcher.network.connect({ reach, loopback, seat: index + 1 });
      const stop = new AbortController();
      const ended = launcher.run({
        step: "service",
        launch: { command: service.run, env: {}, input: "", leavesGitAlone },
        place,
        connection,
        apart: {
          marker: markers[index] ?? marker,
          signal: AbortSignal.any([signal, stop.signal]),
          isLogged: () => !started.isReady,
        },
      });
      const started: Started = { service, connection, stop, ended, isReady: false };
      this.#started.push(started);
      await this.#awaitPort(started);
    }
    await sleep(SETTLE_MS);
    for (const each of this.#started) this.#refuseIfEnded(each);
  }

  /** A report of each service that has ended by itself. */
  get deaths(): string[] {
    return this.#started.flatMap(({ service, ending }) =>
      ending && ending.failure?.kind !== "interrupted"
        ? paragraphs(`${nameOf(service)} ${howItEnded(ending)} while it was needed.`, ending.output.slice(-LAST_WORDS))
        : [],
    );
  }

  async stop(): Promise<void> {
    for (const { stop } of this.#started) stop.abort();
    await Promise.allSettled(this.#started.map(({ ended }) => ended));
    // The connections close only now, since the first may hold ports of the server's for them all.
    for (const { connection } of this.#started) connection.close();
  }

  async #refuseIfTaken(service: Service): Promise<void> {
    const { port } = service;
    if (!this.launcher.network.isServers(port) && !(await this.loopback.answers(port))) return;
    const remedy =
      "Give the service another port, or end what has that one. It may be listed in the profile's `network`.";
    throw notReady(`${nameOf(service)} was not started, since something else has port ${port}.`, "", remedy);
  }

  #refuseIfEnded({ service, ending }: Started): void {
    this.launcher.parts.signal.throwIfAborted();
    if (ending)
      throw notReady(
        `${nameOf(service)} ${howItEnded(ending)}, and port ${service.port} does not answer.`,
        ending.output,
      );
  }

  async #awaitPort(started: Started): Promise<void> {
    const { service, stop } = started;
    const { clock } = this.launcher.parts.machine;
    const ended = started.ended.then((ending) => {
      started.ending = ending;
    });
    const deadline = clock.now() + PATIENCE_MS;
    do {
      await Promise.race([ended, sleep(POLL_MS)]);
      this.#refuseIfEnded(started);
      started.isReady = await this.loopback.answers(service.port);
    } while (!started.isReady && clock.now() < deadline);
    if (started.isReady) return;
    stop.abort();
    const headline = `${nameOf(service)} did not answer on port ${service.port} within a minute.`;
    throw notReady(headline, (await started.ended).output);
  }
}
