import { EventLog } from "./event-log.js";
import { parseOrNull } from "./json.js";
import type { Launch } from "./launch.js";
import { type Sink, splitLines } from "./lines.js";
import type { RunLog } from "./log.js";
import type { Secrets } from "./secrets.js";

export interface Output extends Sink {
  /** Resolves once all is in the log. */
  logged(): Promise<unknown>;
}

/** Takes the standard output of a program that prints JSON lines to its reader and to the log. */
export function eventOutput({ input, onEvent, supplement }: Launch, secrets: Secrets, log: RunLog): Output {
  const events = new EventLog(secrets, (line) => {
    log.endLine();
    log.write(Buffer.from(`${line}\n`));
  });
  let supplements: Promise<unknown> = Promise.resolve();
  const lines = splitLines(
    (line) => {
      const event = parseOrNull(line);
      if (typeof input === "string" || !input.isReplay(event)) events.add(line, event);
      onEvent?.(event);
      const later = supplement?.(event)?.then((more) => more && events.add(JSON.stringify(more), more));
      if (later) supplements = supplements.then(() => later);
    },
    (bytes) => events.add(`[a line of ${bytes} bytes left out]`, null),
  );
  return { ...lines, logged: () => supplements.then(() => events.end()) };
}
