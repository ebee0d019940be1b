/** What each role is asked to do, and how it reports. */

import type { Role } from "../model/runs.js";
import { MOST_STEPS } from "../rules/plans/steps.js";
import { fenced } from "../text/markdown.js";
import { paragraphs } from "../text/plain.js";
import { LIMITS } from "../tools/limits.js";

/** What a run has to deal with. A key that could not apply is not shown to it. */
interface Occasion {
  hasItems: boolean;
  hasFindings: boolean;
  hasCheckout: boolean;
  /** Its `resolved` would be ignored. */
  isDistrusted: boolean;
}

const WRITE = "Before you exit, write a JSON object to the file named by the environment variable KANBOUNCE_RESULT";
const REPLIES = '"replies": [{ "feedback": 12, "outcome": "fixed", "body": "Your answer to that item." }]';

const example = (...keys: (string | false)[]): string =>
  fenced(`{\n  ${keys.filter(Boolean).join(",\n  ")}\n}`, "json");

const authorResult = ({ hasItems, hasCheckout }: Occasion): string =>
  paragraphs(
    `${WRITE}. Every key is optional.`,
    example(
      '"summary": "What you did and why, and what else you noticed, for the people on the pull request."',
      hasItems && REPLIES,
      hasCheckout && '"proof": { "command": "npm test -- test/slug.test.js", "tests": ["test/slug.test.js"] }',
      `"pr": { "title": "The pull request's title", "body": "Its description" }`,
      hasItems && '"lessons": [{ "feedback": 12, "text": "A rule in one sentence, for every later task here." }]',
      '"nothing_to_do": "Why the task needs no change, or your answer if it is a question. Only if you changed nothing."',
      '"commit_message": "For what you leave uncommitted"',
      '"blocked": { "kind": "needs_input", "reason": "Your question. Only if you cannot go on without a person." }',
    ),
    hasItems &&
      `Give one reply for each open item, by its number. The outcome is "fixed" if you changed the code for it, "declined" if you did not and say why, "answered" for a question, or "ignored" if it was not meant for you, and then nothing is posted. An item with no reply is reported as unanswered. Give a lesson only where a person's correction holds beyond this task; people decide whether it is kept.`,
    hasCheckout &&
      "Give a proof wherever behaviour changes. The board runs its command at the top of a clean checkout, twice: on your work, where it must pass, and on the base with only the files in `tests` added, where it must fail. So list the tests and all that they need, and none of the fix. A proof that does not hold comes back to you.",
    `Where the change can be seen, save pictures of it in the folder named by KANBOUNCE_ARTIFACTS: up to ${LIMITS.pictures} PNG, JPEG, GIF or WebP files. The board shows them. GitHub cannot, so do not link to them in your text.`,
  );

const reviewerResult = ({ hasFindings }: Occasion): string =>
  paragraphs(
    `${WRITE}.`,
    example(
      '"verdict": "request_changes"',
      '"summary": "Your judgement in a sentence or two."',
      hasFindings && '"resolved": [7]',
      '"findings": [{ "path": "src/file.ts", "line": 12, "body": "What is wrong there, and what would put it right." }]',
    ),
    'The verdict is "approve" or "request_changes", and without one your run has failed. Request changes only for what must change before a merge: that sends the work back, with all your findings at once. Findings beside an approval are shown as optional. A line is a line of the file as it is now.',
    hasFindings &&
      "Always give `resolved`, as an empty list if every earlier finding still applies. Put each new fault in `findings`, since the summary is not followed up.",
  );

const screenerResult = (): string =>
  paragraphs(
    `${WRITE}, with the numbers of the items to act on. The list may be empty.`,
    fenced('{ "act": [12] }', "json"),
  );

const plannerResult = ({ hasItems }: Occasion): string =>
  paragraphs(
    `${WRITE}.`,
    example(
      '"summary": "The approach, for the people who will accept it."',
      `"plan": [
    { "key": "store", "title": "Store greetings", "body": "What to do, and how to tell that it is done." },
    { "key": "show", "title": "Show greetings", "body": "…", "after": ["store"] }
  ]`,
      hasItems && REPLIES,
    ),
    `A plan has at most ${MOST_STEPS} steps, and no cycle. Give all of it whenever any of it changes. A step in another repository has "repo": "OWNER/NAME". If you cannot go on without a person, give "blocked": { "reason": "Your question." }.`,
    hasItems && 'Give one reply for each open item: "fixed", "declined", "answered" or "ignored".',
  );

function answererResult({ hasFindings, isDistrusted }: Occasion): string {
  const mayWithdraw = hasFindings && !isDistrusted;
  return paragraphs(
    `${WRITE}.`,
    example('"summary": "Your whole answer, in Markdown. It is posted as it is."', mayWithdraw && '"resolved": [7]'),
    mayWithdraw
      ? "Put a finding's number in `resolved` only if the question has shown you that it is wrong or no longer applies. That withdraws it."
      : hasFindings &&
          "You cannot withdraw a finding. If one is wrong, say so, and that a writer can resolve its thread.",
  );
}

export const RESULTS: Record<Role, (occasion: Occasion) => string> = {
  author: authorResult,
  reviewer: reviewerResult,
  screener: screenerResult,
  planner: plannerResult,
  answerer: answererResult,
};

export const GUIDANCE: Record<Role, string[]> = {
  author: [
    "First read the repository's own instructions, where it has them: AGENTS.md, CLAUDE.md and CONTRIBUTING.md.",
    "Keep to the task. Mention other things that you notice, and leave them alone.",
    "Run the repository's tests, and add tests for what you change.",
    "When an item points at one fault, look for others of its kind, and fix them all.",
    "If a request is wrong, decline it and give your reason.",
    "If the task turns out to be a question, change nothing, and put your whole answer in `nothing_to_do`. It is posted as your answer.",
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
  answerer: [
    "Read the code before you answer, and name the files and lines that your answer rests on.",
    "Answer what was asked, as briefly as it allows. Say what you checked, and what you only suppose.",
    "If the question is unclear, ask back in your answer.",
    "You can change nothing, so never say that you have, or that you will.",
  ],
  screener: [
    "Act on an item that asks the author for a change, reports a fault, sets a condition, or puts a question to it.",
    "Leave out thanks, plans, news, summaries that find nothing, and talk between people.",
    "When in doubt, act: a lost request costs more than a needless run.",
  ],
};
