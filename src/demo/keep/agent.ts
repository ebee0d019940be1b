/** The script for a board that stays up. Its one argument names a file: once that exists, it works at a visitor's pace. */

import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { AgentResult } from "../../core/model.js";
import type { Brief } from "../../core/runs/brief.js";
import { SLUG_TITLE } from "../project.js";
import { type Chore, DAYS } from "./chores.js";
import { PLAN_STEPS, PLAN_SUMMARY, PLAN_TITLE } from "./plan.js";

const STEP_MS = 750;

const { KANBOUNCE_BRIEF, KANBOUNCE_RESULT } = process.env;
if (!KANBOUNCE_BRIEF || !KANBOUNCE_RESULT) throw new Error("KANBOUNCE_BRIEF and KANBOUNCE_RESULT must be set.");
const brief = JSON.parse(readFileSync(KANBOUNCE_BRIEF, "utf8")) as Brief;
const notes = `notes/K${brief.card.id}.md`;

async function step(text: string): Promise<void> {
  process.stdout.write(`${text}\n`);
  if (existsSync(process.argv[2] ?? "")) await sleep(STEP_MS);
}

function append(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  appendFileSync(path, text);
}

const sourceOf = (chore: Chore | undefined): string =>
  chore && existsSync(chore.file) ? readFileSync(chore.file, "utf8") : "";

async function write(chore: Chore | undefined): Promise<AgentResult> {
  const { card, feedback } = brief;
  if (chore?.question && feedback.length === 0 && !sourceOf(chore)) {
    return { blocked: { kind: "needs_input", reason: chore.question } };
  }
  const done: string[] = [];
  const file = chore?.file ?? notes;
  await step(`Writing ${file}`);
  if (!existsSync(file)) {
    append(file, chore ? `export default function (post) {\n  return ${chore.draft};\n}\n` : `# ${card.title}\n`);
    done.push(card.title);
  }
  const replies: AgentResult["replies"] = feedback.map(({ id, author, body }) => {
    const edit = [...(chore?.findings ?? []), chore?.wish].find((each) => each?.says === body);
    if (edit && !sourceOf(chore).includes(edit.to)) {
      writeFileSync(
        file,
        sourceOf(chore).replace(edit.from, () => edit.to),
      );
      done.push(edit.summary);
      return { feedback: id, outcome: "fixed", body: `${edit.summary}.` };
    }
    // Quoted, so that no text can pass for a conflict marker.
    append(notes, `\n${author} said:\n\n${body.replace(/^/gm, "> ")}\n`);
    done.push(`Note what ${author} said`);
    return { feedback: id, outcome: "answered", body: `I am a script, not a model, so I wrote that down in ${notes}.` };
  });
  const summary = [...new Set(done)].join("; ") || "Nothing changed";
  return { summary, commit_message: summary, replies };
}

async function review(chore: Chore | undefined): Promise<AgentResult> {
  await step(`Reading ${chore?.file ?? notes}`);
  const finding = chore?.findings?.find(({ to }) => !sourceOf(chore).includes(to));
  if (!finding) return { verdict: "approve", summary: "Nothing to change." };
  return { verdict: "request_changes", findings: [{ path: chore?.file, line: 2, body: finding.says }] };
}

async function plan(): Promise<AgentResult> {
  await step("Splitting the task into steps");
  const { card, feedback } = brief;
  const body = "I am a script, not a model, so the plan stays as it is.";
  const replies: AgentResult["replies"] = feedback.map(({ id }) => ({ feedback: id, outcome: "answered", body }));
  if (card.title === PLAN_TITLE) return { summary: PLAN_SUMMARY, plan: PLAN_STEPS, replies };
  const steps = [
    { key: "first", title: "Lay the ground", body: card.title, after: [] },
    { key: "second", title: "Build on it", body: card.title, after: ["first"] },
  ];
  return { summary: "A script splits every task in two.", plan: steps, replies };
}

await step(`A script is the ${brief.role} of K${brief.card.id}. No model is called, and nothing is spent.`);
if (brief.card.title === SLUG_TITLE && brief.card.id === 1) await import("../agent.js");
else {
  const chore = DAYS.flat().find(({ title }) => title === brief.card.title);
  const work = brief.role === "planner" ? plan : brief.role === "author" ? write : review;
  writeFileSync(KANBOUNCE_RESULT, JSON.stringify(await work(chore)));
}
