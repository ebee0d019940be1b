// One of two processes that try the same call on every card at once, and report which cards they won.
import { once } from "node:events";
import { openBoard } from "../../dist/index.js";

const { path, config, call, ids } = JSON.parse(process.argv[2]);
const board = openBoard(path, { config });
const calls = {
  route: (id) => board.routeFeedbackToAuthor(id, { feedback: "Rename it." }),
  claim: (id) => board.claimTask(id) !== null,
};

process.send("ready");
for (const id of ids) {
  await once(process, "message");
  process.send(calls[call](id));
}
await board.close();
