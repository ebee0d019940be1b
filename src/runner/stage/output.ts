/** Where a program's two streams go. */

import { stripVTControlCharacters } from "node:util";
import { causeIn } from "../log/cause.js";
import type { RunLog } from "../log/log.js";
import type { Secrets } from "../log/secrets.js";
import type { Launch } from "../process/launch.js";
import { parseOrNull } from "../tools/json.js";
import { type Sink, splitLines, Tail } from "../tools/lines.js";
import { EventLog } from "./event-log.js";

const SHOWN_BYTES = 12_000;
/** A cause may be followed by a long stack, or by all the fields of a response. */
const SEARCHED_BYTES = 500_000;

interface OutputParts {
  launch: Launch;
  secrets: Secrets;
  log: RunLog;
  isLogged(): boolean;
  /** Called after anything that the program prints has been read. */
  onPrinted(): void;
}

/** A program's output. All that is kept of it is redacted. */
export class Output {
  readonly stdout: Sink;
  readonly stderr: Sink;
  /** Once set, events are only logged. */
  isPastItsEnd = false;
  readonly #tails = { stdout: new Tail(SEARCHED_BYTES), stderr: new Tail(SEARCHED_BYTES), both: new Tail(SHOWN_BYTES) };
  readonly #events: EventLog;
  #supplements: Promise<unknown> = Promise.resolve();

  constructor(private readonly parts: OutputParts) {
    const { launch, secrets, log } = parts;
    this.#events = new EventLog(secrets, (line) => {
      log.endLine();
      log.write(Buffer.from(`${line}\n`));
    });
    this.stdout = this.#watched(launch.onEvent ? this.#eventLines() : this.#plain(this.#tails.stdout));
    this.stderr = this.#watched(this.#plain(this.#tails.stderr));
  }

  get cause(): string {
    return causeIn(this.#tails.stderr.wholeLines, this.#tails.stdout.wholeLines);
  }

  /** The end of both streams, less any events. */
  get end(): string {
    return stripVTControlCharacters(this.#tails.both.text).replaceAll("\0", "").trim();
  }

  /** Resolves once all is in the log. */
  async logged(): Promise<void> {
    await this.#supplements;
    this.#events.end();
  }

  #watched({ write, end }: Sink): Sink {
    return {
      end,
      write: (chunk) => {
        write(chunk);
        this.parts.onPrinted();
      },
    };
  }

  #plain(tail: Tail): Sink {
    const { secrets, log, isLogged } = this.parts;
    return secrets.stream((chunk) => {
      if (isLogged()) log.write(chunk);
      tail.write(chunk);
      this.#tails.both.write(chunk);
    });
  }

  #eventLines(): Sink {
    const { input, onEvent, supplement } = this.parts.launch;
    const events = this.#events;
    return splitLines(
      (line) => {
        const event = parseOrNull(line);
        if (typeof input === "string" || !input.isReplay(event)) events.add(line, event);
        if (event === null) this.#tails.stdout.write(Buffer.from(`${this.parts.secrets.redact(line)}\n`));
        if (!this.isPastItsEnd) onEvent?.(event);
        const later = supplement?.(event)?.then((more) => more && events.add(JSON.stringify(more), more));
        if (later) this.#supplements = this.#supplements.then(() => later);
      },
      (bytes) => events.add(`[a line of ${bytes} bytes left out]`, null),
    );
  }
}
