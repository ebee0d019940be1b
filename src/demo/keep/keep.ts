import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { createInterface } from "node:readline";
import { LINK_MINUTES } from "../../api/sessions.js";
import type { Screen } from "../screen.js";
import type { Stage } from "../stage.js";
import { Witness } from "../witness.js";
import { makeHistory } from "./history.js";
import type { WoundClock } from "./wound-clock.js";

/** Several cards are at work at once, each for several rounds. */
const PATIENCE_MS = 120_000;

/** Fills the board, and leaves it up until `stopped` is raised. */
export async function keepBoard(stage: Stage, clock: WoundClock, screen: Screen, stopped: AbortSignal): Promise<void> {
  const { server } = stage;
  screen.heading("Filling the board");
  screen.note("More cards go through the same server, with its clock wound through five made-up days.");
  await makeHistory({ ...stage, clock, witness: new Witness(server.board, screen, stopped, PATIENCE_MS) });
  await writeFile(stage.paceFile, "");

  const offerLink = (): void => screen.heading(`Open the board: ${server.signInLink()}`);
  offerLink();
  screen.note("Open a card in acceptance, comment as the maintainer, and watch it bounce.");
  screen.note(`Or open ${server.url} with no link, and sign in with the stand-in GitHub as a maintainer or a reader.`);
  screen.note(`The link works once, within ${LINK_MINUTES} minutes. Enter prints another. Ctrl-C ends the demo.`);
  const keys = createInterface({ input: process.stdin }).on("line", offerLink);
  if (!stopped.aborted) await once(stopped, "abort");
  keys.close();
}
