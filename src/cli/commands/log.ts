import { setTimeout as sleep } from "node:timers/promises";
import { Option } from "commander";
import type { LogPage } from "../../api/log.js";
import type { TranscriptPage } from "../../api/transcript.js";
import { cardName } from "../../core/model/card.js";
import { nextTurn } from "../../core/model/roles.js";
import { addEntry, type Entry } from "../../core/text/transcript.js";
import type { CardView } from "../../core/views/cards.js";
import { cardPath, wholeNumber } from "../arguments.js";
import type { Client } from "../client.js";
import { command } from "../command.js";
import { standing } from "../describe.js";
import type { Session } from "../session.js";
import { printable, splitOpenEscape } from "../terminal.js";
import { TranscriptPrinter } from "../transcript.js";

const POLL_MS = 300;

type Page = LogPage | TranscriptPage;

async function* pagesOf(api: Client, path: string, run: number, follow: boolean): AsyncGenerator<Page> {
  for (let from = 0; ; ) {
    const page = await api.get<Page>(`${path}?run=${run}&from=${from}`);
    yield page;
    from = page.next;
    if (page.more) continue;
    if (!follow || !page.live) return;
    await sleep(POLL_MS);
  }
}

function isAboutToRun(card: CardView): boolean {
  const { hold, runs } = card;
  const agentsTurn = nextTurn({ ...card, liveRunId: null }) !== null;
  return agentsTurn && (hold === null || hold.reason === "retry_backoff") && runs.at(-1)?.ended_at !== null;
}

function newestRun(card: CardView): number {
  const run = card.runs.at(-1);
  if (!run) throw new Error(`${cardName(card)} has not run yet. ${standing(card)}`);
  return run.id;
}

/** The run that is about to start, once it has; otherwise the newest. */
async function runToFollow({ api, process }: Session, path: string): Promise<number> {
  let card = await api.get<CardView>(path);
  const earlier = card.runs.length;
  if (isAboutToRun(card)) process.stderr.write(`Waiting for a run. ${printable(standing(card))}\n`);
  while (card.runs.length === earlier && isAboutToRun(card)) {
    await sleep(POLL_MS);
    card = await api.get<CardView>(path);
  }
  return card.runs[earlier]?.id ?? newestRun(card);
}

const noOutput = (run: number): string => `Run ${run} has no output: it wrote none, or its log was removed.`;

const textOf = (page: Page, printer: TranscriptPrinter): string =>
  "text" in page ? page.text : page.entries.map((entry) => printer.print(entry)).join("");

async function follow({ api, process }: Session, path: string, run: number): Promise<void> {
  let held = "";
  let last = "";
  const printer = new TranscriptPrinter();
  for await (const page of pagesOf(api, path, run, true)) {
    const [text, { live, more }] = [textOf(page, printer), page];
    const [whole, open] = live || more ? splitOpenEscape(held + text) : [held + text, ""];
    held = open;
    const shown = printable(whole);
    if (shown === "") continue;
    process.stdout.write(shown);
    last = shown;
  }
  if (last === "") process.stderr.write(`${noOutput(run)}\n`);
  else if (!last.endsWith("\n")) process.stdout.write("\n");
}

export const log = command<{ follow?: true; raw?: true; run?: number }>({
  usage: "log <id>",
  summary: "Print the transcript of a card's newest run",
  examples: ["log K12", "log K12 -f", "log K12 --run 31 --raw"],
  options: [
    new Option("-f, --follow", "keep printing until the run ends; wait for one that is about to start").conflicts(
      "json",
    ),
    new Option("--run <number>", "this run, as `show` numbers it").argParser(wholeNumber),
    new Option("--raw", "print the log as the agent wrote it"),
  ],
  async run(session, options, id) {
    const path = cardPath(id);
    const source = `${path}/${options.raw ? "log" : "transcript"}`;
    if (options.follow) {
      await follow(session, source, options.run ?? (await runToFollow(session, path)));
      return;
    }
    const run = options.run ?? newestRun(await session.api.get<CardView>(path));
    const printer = new TranscriptPrinter();
    const entries: Entry[] = [];
    const json = { run, live: false, text: "", ...(!options.raw && { entries }) };
    for await (const page of pagesOf(session.api, source, run, false)) {
      json.text += textOf(page, printer);
      json.live = page.live;
      if ("entries" in page) for (const entry of page.entries) addEntry(entries, entry);
    }
    const empty = json.live ? `Run ${run} has written nothing yet.` : noOutput(run);
    return { json, text: () => json.text.replace(/\r?\n$/, "") || empty };
  },
});
