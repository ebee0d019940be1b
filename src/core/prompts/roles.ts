/** What each role is asked to do, and how it reports. */

import type { Role } from "../model/runs.js";
import { MOST_STEPS } from "../rules/plans/steps.js";
import { fenced } from "../text/markdown.js";

const AUTHOR_RESULT = `Before you exit, write a JSON object to the file named by the environment variable KANBOUNCE_RESULT. Every key is optional.

${fenced(
  `{
  "summary": "What you did and why, for the people on the pull request.",
  "replies": [{ "feedback": 12, "outcome": "fixed", "body": "Your answer to that item." }],
  "pr": { "title": "The pull request's title", "body": "Its description" },
  "lessons": [{ "feedback": 12, "text": "A rule in one sentence, for every later task here." }],
  "nothing_to_do": "Why the task needs no change. Only if you changed nothing.",
  "commit_message": "For what you leave uncommitted",
  "blocked": { "kind": "needs_input", "reason": "Your question. Only if you cannot go on without a person." }
}`,
  "json",
)}

Give one reply for each open item, by its number. The outcome is "fixed" if you changed the code for it, "declined" if you did not and say why, "answered" for a question, or "ignored" if it was not meant for you, and then nothing is posted. An item with no reply is reported as unanswered. Give a lesson only where a person's correction holds beyond this task; people decide whether it is kept.`;

const REVIEWER_RESULT = `Before you exit, write a JSON object to the file named by the environment variable KANBOUNCE_RESULT.

${fenced(
  `{
  "verdict": "request_changes",
  "summary": "Your judgement in a sentence or two.",
  "findings": [{ "path": "src/file.ts", "line": 12, "body": "What is wrong there, and what would put it right." }]
}`,
  "json",
)}

The verdict is "approve" or "request_changes", and without one your run has failed. Request changes only for what must change before a merge: that sends the work back, with all your findings at once. Findings beside an approval are shown as optional. A line is a line of the file as it is now.`;

const SCREENER_RESULT = `Before you exit, write a JSON object to the file named by the environment variable KANBOUNCE_RESULT, with the numbers of the items to act on. The list may be empty.

${fenced('{ "act": [12] }', "json")}`;

const PLANNER_RESULT = `Before you exit, write a JSON object to the file named by the environment variable KANBOUNCE_RESULT.

${fenced(
  `{
  "summary": "The approach, for the people who will accept it.",
  "plan": [
    { "key": "store", "title": "Store greetings", "body": "What to do, and how to tell that it is done." },
    { "key": "show", "title": "Show greetings", "body": "…", "after": ["store"] }
  ],
  "replies": [{ "feedback": 12, "outcome": "fixed", "body": "Your answer to that item." }]
}`,
  "json",
)}

A plan has at most ${MOST_STEPS} steps, and no cycle. Give all of it whenever any of it changes. A step in another repository has "repo": "OWNER/NAME". Give one reply for each open item: "fixed", "declined", "answered" or "ignored". If you cannot go on without a person, give "blocked": { "reason": "Your question." }.`;

export const RESULTS: Record<Role, string> = {
  author: AUTHOR_RESULT,
  reviewer: REVIEWER_RESULT,
  screener: SCREENER_RESULT,
  planner: PLANNER_RESULT,
};

export const GUIDANCE: Record<Role, string[]> = {
  author: [
    "First read the repository's own instructions, where it has them: AGENTS.md, CLAUDE.md and CONTRIBUTING.md.",
    "Keep to the task. Mention other things that you notice, and leave them alone.",
    "Run the repository's tests, and add tests for what you change.",
    "When an item points at one fault, look for others of its kind, and fix them all.",
    "If a request is wrong, decline it and give your reason.",
  ],
  reviewer: [
    "Read the repository's own instructions, where it has them: AGENTS.md, CLAUDE.md and CONTRIBUTING.md.",
    "Correctness: does it do all of the task, at the edges too, and break nothing?",
    "Tests: do they cover the change, and would they fail without it?",
    "Scope: is there anything that the task did not ask for? Does the description tell the truth?",
    "Safety: look at untrusted input, secrets, permissions and loss of data.",
  ],
  planner: [
    "Read the code, and the repository's own instructions, before you plan.",
    "Make each step one pull request that can be reviewed and merged by itself, with its tests.",
    "Write each body for an author who has seen nothing else: what to change, where, and how to check it.",
    "Use `after` only where a step needs another's work, so that the rest run side by side.",
  ],
  screener: [
    "Act on an item that asks the author for a change, reports a fault, sets a condition, or puts a question to it.",
    "Leave out thanks, plans, news, summaries that find nothing, and talk between people.",
    "When in doubt, act: a lost request costs more than a needless run.",
  ],
};
