import { boardUrl, callBoard } from "./board.mjs";
import { requestOfStep } from "./request.mjs";
import { input, messageOf, setOutputs, summarize, tell } from "./runner.mjs";

/** @type {Record<string, string>} */
const OUTCOMES = {
  created: "The card was created.",
  reviewing: "The pull request will be reviewed.",
  adopted: "The pull request was adopted.",
  routed: "The card went back to its author.",
  queued: "The feedback waits for the author's next run.",
  accepted: "The commit was accepted.",
  blocked: "The card was stopped.",
  commented: "The note was added to the card.",
  read: "The card was read.",
  stale: "Nothing was done: the commit is not the card's head.",
  unchanged: "Nothing was done: the card is finished, or as asked already.",
};

try {
  const answer = await callBoard(boardUrl(input("url")), "commands", requestOfStep());
  const { card, title, lane, hold, outcome, routed, repeated } = answer;
  const report = [
    OUTCOMES[String(outcome)],
    `K${card} is in ${lane}${hold ? `, held as ${hold}` : ""}.`,
    repeated && "That was the answer to an earlier call, and nothing was done twice.",
  ]
    .filter(Boolean)
    .join(" ");
  setOutputs({ card, lane, routed, outcome, hold });
  summarize(`K${Number(card)}`, `${title}\n${report}`);
  tell("notice", report);
} catch (error) {
  process.exitCode = 1;
  tell("error", messageOf(error));
  summarize("failed", messageOf(error));
}
