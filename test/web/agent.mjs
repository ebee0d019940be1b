// An author that prints a line and waits while the file named by its argument exists, and a reviewer that wants one rework.
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

const { card, role, intent, feedback } = JSON.parse(readFileSync(process.env.KANBOUNCE_BRIEF, "utf8"));
const shows = card.title.includes("evidence");
const DOT = "R0lGODlhAQABAIAAAP///wAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==";

async function write() {
  console.log(`\u001B[32mstarting <b>${intent}</b>\u001B[0m`);
  while (existsSync(process.argv[2])) await sleep(50);
  appendFileSync("widget.txt", `${intent}\n`);
  if (shows) writeFileSync(`${process.env.KANBOUNCE_ARTIFACTS}/widget.gif`, DOT, "base64");
  console.log("finished");
  return {
    proof: shows ? { command: "cat widget.txt", tests: [] } : undefined,
    summary: "Wrote it.",
    replies: feedback.map(({ id }) => ({ feedback: id, outcome: "fixed", body: "Done." })),
  };
}

function review() {
  if (readFileSync("widget.txt", "utf8").includes("rework")) return { verdict: "approve" };
  return { verdict: "request_changes", findings: [{ path: "widget.txt", line: 1, body: "Count to five." }] };
}

const plan = () => ({
  summary: "Count, then show.",
  plan: [
    { key: "count", title: "Count widgets", body: "Up to five." },
    { key: "show", title: "Show the count", body: "In the footer.", after: ["count"] },
  ],
});

const work = { author: write, reviewer: review, planner: plan }[role];
writeFileSync(process.env.KANBOUNCE_RESULT, JSON.stringify(await work()));
