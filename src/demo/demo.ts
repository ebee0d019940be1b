import { HISTORY_MS } from "./keep/history.js";
import { keepBoard } from "./keep/keep.js";
import { WoundClock } from "./keep/wound-clock.js";
import { Screen } from "./screen.js";
import { openStage } from "./stage.js";
import { tellStory } from "./story.js";
import { Witness } from "./witness.js";

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Plays a card from issue to merge. It rejects if a step does not happen, and leaves nothing behind either way. */
export async function playDemo(keep: boolean): Promise<void> {
  const screen = new Screen(process.stdout);
  screen.heading("kanbounce: from a labelled issue to a merged pull request");
  screen.note("The server, its board and git are real. Two things are stand-ins: GitHub is a local");
  screen.note("imitation that signs its webhooks, and the agents (writer, critic) are a script, not a model.");

  const stopping = new AbortController();
  const stop = (): void => stopping.abort(new Error("The demo was interrupted."));
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    const clock = keep ? new WoundClock(HISTORY_MS) : undefined;
    const stage = await openStage(clock);
    const witness = new Witness(stage.server.board, screen, stopping.signal);
    await tellStory({ ...stage, screen, witness })
      .then(() => clock && keepBoard(stage, clock, screen, stopping.signal))
      .finally(stage.close);
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}
