import { setTimeout as sleep } from "node:timers/promises";
import { Option } from "commander";
import { createParser, type EventSourceMessage } from "eventsource-parser";
import { cardName } from "../../core/model/card.js";
import { clip, oneLine } from "../../core/text/plain.js";
import { messageOf } from "../../core/tools/errors.js";
import type { News } from "../../core/views/narrate.js";
import { wholeNumber } from "../arguments.js";
import { Unreachable } from "../client.js";
import { command } from "../command.js";
import { eventInOneLine } from "../describe.js";
import type { Session } from "../session.js";
import { printable, printableJson } from "../terminal.js";
import { describePauses } from "./pause.js";

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 10_000;
const TITLE_WIDTH = 40;

function inWords(news: News): string {
  const time = new Date(news.at).toTimeString().slice(0, 8);
  const title = clip(oneLine(printable(news.title)), TITLE_WIDTH);
  return `${time}  ${cardName({ id: news.card })} ${title}: ${eventInOneLine(news)}`;
}

async function follow({ api, process }: Session, json: boolean, from: number | undefined): Promise<undefined> {
  const note = (text: string): unknown => process.stderr.write(`${printable(text)}\n`);
  let place = from?.toString();
  let state: "new" | "watching" | "lost" = "new";
  let wait = FIRST_RETRY_MS;
  const lines: string[] = [];

  function onEvent({ id, event, data }: EventSourceMessage): void {
    place = id ?? place;
    if (event === "reset") note("Some events were skipped. `kanbounce list` shows how things stand.");
    if (event === "pauses") note(describePauses(JSON.parse(data)));
    if (event !== undefined) return;
    const news = JSON.parse(data) as News;
    lines.push(`${json ? printableJson(news, 0) : inWords(news)}\n`);
  }

  for (;;) {
    let cause = "The server ended the stream.";
    try {
      const parser = createParser({ onEvent });
      for await (const text of api.stream(place === undefined ? "/events" : `/events?after=${place}`)) {
        if (state !== "watching") note(state === "new" ? "Watching the board. Ctrl-C stops." : "Connected again.");
        state = "watching";
        wait = FIRST_RETRY_MS;
        parser.feed(text);
        // Waiting keeps a slow reader from filling memory, and tells when one such as `head` has left.
        if (lines.length > 0 && (await new Promise((done) => process.stdout.write(lines.splice(0).join(""), done))))
          return;
      }
    } catch (error) {
      if (state === "new" || !(error instanceof Unreachable)) throw error;
      cause = messageOf(error);
    }
    if (state === "watching") note(`${cause} Trying again.`);
    state = "lost";
    await sleep(wait);
    wait = Math.min(2 * wait, LONGEST_RETRY_MS);
  }
}

export const watch = command<{ json?: true; after?: number }>({
  usage: "watch",
  summary: "Tell what happens on the board, as it happens",
  examples: ["watch", "watch --json --after 120"],
  options: [
    new Option("--json", "print one JSON object a line"),
    new Option("--after <seq>", "begin after this event, not now").argParser(wholeNumber),
  ],
  streams: true,
  run: (session, { json, after }) => follow(session, json === true, after),
});
