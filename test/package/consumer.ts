// .ci/package compiles and runs this in a project that has only kanbounce installed.
import { type CardView, type Lane, openBoard } from "kanbounce";

const board = openBoard("board.db", { config: { profiles: { writer: { command: ["true"], sandbox: "none" } } } });
const { id } = board.createTask({ title: "Greet", workspace: "scratch" });
const card: CardView = board.getCard(id);
const lane: Lane = card.lane;
await board.close();
if (lane !== "ready") throw new Error(`A new card is in ${lane}.`);

// These would compile if the types had decayed to any.
export function mistakes(): void {
  // @ts-expect-error
  board.moveCard(id, "nowhere");
  // @ts-expect-error
  openBoard("board.db", { config: { concurrency: true } });
}
