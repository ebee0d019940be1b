/** The soak's author and reviewer. It holds a connection to the watch for as long as it lives. */

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const { card, role, pr, feedback } = JSON.parse(readFileSync(process.env.KANBOUNCE_BRIEF, "utf8"));
const [file, quality] = card.title.split(" ");
const text = existsSync(file) ? readFileSync(file, "utf8") : "";
const tagOf = ({ body }) => /tag\d+x/.exec(body)[0];
const tasks =
  role === "reviewer"
    ? [`review of ${text.trim().split("\n").at(-1)}`]
    : [...(pr ? [] : ["draft"]), ...feedback.map(tagOf)];

const watch = connect(Number(process.argv[2]), "127.0.0.1").on("close", () => process.exit(1));
const lines = createInterface(watch).on("line", (line) => line === '"alive?"' && say({ alive: true }));
const say = (message, then) => watch.write(`${JSON.stringify(message)}\n`, then);
const life = Number(process.env.SOAK_LIFE);
say({ hello: { file, role, tasks, life, confined: process.pid < 10 } });
const { id, ms, commits, finding } = JSON.parse((await once(lines, "line"))[0]);

let result = { verdict: "approve" };
if (role === "author") {
  // Edits come first, so that a run that is cut off leaves some behind.
  const edited = tasks.filter((task) => !text.includes(`${task} by agent`));
  appendFileSync(file, edited.map((task) => `${task} by agent ${id}\n`).join(""));
  say({ edited });
  if (commits && edited.length > 0) {
    execFileSync("git", ["add", file]);
    execFileSync("git", ["-c", "user.name=agent", "-c", "user.email=agent@example.invalid", "commit", "-qm", "Edit"]);
  }
  const replies = feedback.map((item) => ({ feedback: item.id, outcome: "fixed", body: `Answer to ${tagOf(item)}` }));
  result = { summary: "Add lines", replies };
} else if (quality === "flawed" && !text.includes("tag")) {
  result = { verdict: "request_changes", findings: [{ path: file, line: 1, body: `Finding ${finding}` }] };
}
await sleep(ms);
writeFileSync(process.env.KANBOUNCE_RESULT, JSON.stringify(result));
say({ done: result }, () => process.exit(0));
