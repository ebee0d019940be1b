/** The script for a board that stays up. */

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { Brief } from "../../core/model/brief.js";
import type { AgentResult } from "../../core/model/runs.js";
import { SLUG_TITLE } from "../project.js";
import { type Chore, DAYS } from "./chores.js";
import { PLAN_STEPS, PLAN_SUMMARY, PLAN_TITLE } from "./plan.js";
import { edit, git, listTodos, read, say, textOf } from "./steps.js";

const { KANBOUNCE_BRIEF, KANBOUNCE_RESULT } = process.env;
if (!KANBOUNCE_BRIEF || !KANBOUNCE_RESULT) throw new Error("KANBOUNCE_BRIEF and KANBOUNCE_RESULT must be set.");
const brief = JSON.parse(readFileSync(KANBOUNCE_BRIEF, "utf8")) as Brief;
const notes = `notes/K${brief.card.id}.md`;

const sourceOf = (chore: Chore | undefined): string => (chore ? textOf(chore.file) : "");

async function write(chore: Chore | undefined): Promise<AgentResult> {
  const { card, feedback } = brief;
  if (chore?.question && feedback.length === 0 && !sourceOf(chore)) {
    return { blocked: { kind: "needs_input", reason: chore.question } };
  }
  const done: string[] = [];
  const file = chore?.file ?? notes;
  const todos = [`Write ${file}`, ...feedback.map(({ author }) => `Answer ${author}`), "Look over the change"];
  listTodos(todos, 0);
  if (!existsSync(file)) {
    await edit(file, chore ? `export default function (post) {\n  return ${chore.draft};\n}\n` : `# ${card.title}\n`);
    done.push(card.title);
  }
  const replies: AgentResult["replies"] = [];
  for (const { id, author, body } of feedback) {
    const change = [...(chore?.findings ?? []), chore?.wish].find((each) => each?.says === body);
    if (change && !sourceOf(chore).includes(change.to)) {
      await edit(
        file,
        sourceOf(chore).replace(change.from, () => change.to),
      );
      done.push(change.summary);
      replies.push({ feedback: id, outcome: "fixed", body: `${change.summary}.` });
      continue;
    }
    // Quoted, so that no text can pass for a conflict marker.
    await edit(notes, `${textOf(notes)}\n${author} said:\n\n${body.replace(/^/gm, "> ")}\n`);
    done.push(`Note what ${author} said`);
    replies.push({
      feedback: id,
      outcome: "answered",
      body: `I am a script, not a model, so I wrote that down in ${notes}.`,
    });
  }
  // A scratch card has no repository.
  if (existsSync(".git")) await git("status", "--short");
  listTodos(todos, todos.length);
  const summary = [...new Set(done)].join("; ") || "Nothing changed";
  await say(`${summary}.`);
  return { summary, commit_message: summary, replies };
}

async function review(chore: Chore | undefined): Promise<AgentResult> {
  await read(chore?.file ?? notes);
  const finding = chore?.findings?.find(({ to }) => !sourceOf(chore).includes(to));
  if (!finding) return { verdict: "approve", summary: "Nothing to change." };
  return { verdict: "request_changes", findings: [{ path: chore?.file, line: 2, body: finding.says }] };
}

async function plan(): Promise<AgentResult> {
  await say("I am splitting the task into steps.");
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

await say(`A script is the ${brief.role} of K${brief.card.id}. No model is called, and nothing is spent.`);
if (brief.card.title === SLUG_TITLE && brief.card.id === 1) await import("../agent.js");
else {
  const chore = DAYS.flat().find(({ title }) => title === brief.card.title);
  const work = brief.role === "planner" ? plan : brief.role === "author" ? write : review;
  writeFileSync(KANBOUNCE_RESULT, JSON.stringify(await work(chore)));
}
