/** A script in place of a model. It follows the worker contract, as the author and as the reviewer of one task. */

import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Brief } from "../core/model/brief.js";
import type { AgentResult } from "../core/model/runs.js";
import { SLUG_FILE, SLUG_TEST } from "./project.js";

const FIRST_DRAFT = `export function slugify(title) {
  return title
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-");
}
`;

const FIRST_TEST = `import { equal } from "node:assert/strict";
import { slugify } from "./slug.js";

equal(slugify("Hello world"), "hello-world");
`;
const PROOF = { command: `node ${SLUG_TEST}`, tests: [SLUG_TEST] };

/** The feedback that it understands, with the edit and the test that each kind calls for. */
const FIXES = [
  {
    about: /dash/i,
    after: '.replace(/[^a-z0-9]+/g, "-")',
    add: '.replace(/^-|-$/g, "")',
    test: `equal(slugify("Hello, world!"), "hello-world");`,
    summary: "Trim dashes from both ends",
  },
  {
    about: /accent/i,
    after: ".toLowerCase()",
    add: '.normalize("NFD").replace(/\\p{M}/gu, "")',
    test: `equal(slugify("Café"), "cafe");`,
    summary: "Keep the letter under an accent",
    lesson: "Titles are not only ASCII: try any text handling with accents.",
  },
  {
    about: /apostrophe/i,
    after: ".toLowerCase()",
    add: '.replace(/[\'’]/g, "")',
    test: `equal(slugify("What's new"), "whats-new");`,
    summary: "Drop apostrophes before splitting words",
  },
];

function draft(): AgentResult {
  // A later card, for which the script only reports the lessons in its prompt.
  if (existsSync(SLUG_FILE)) return { summary: /^## Lessons.*?(?=\n## )/ms.exec(readFileSync(0, "utf8"))?.[0] };
  writeFileSync(SLUG_FILE, FIRST_DRAFT);
  writeFileSync(SLUG_TEST, FIRST_TEST);
  const summary = "Add slugify(title)";
  return { summary, commit_message: summary, pr: { title: summary }, proof: PROOF };
}

function rework({ feedback }: Brief): AgentResult {
  const done: string[] = [];
  const lessons: AgentResult["lessons"] = [];
  const replies: AgentResult["replies"] = feedback.map(({ id, body }) => {
    const fix = FIXES.find(({ about }) => about.test(body));
    if (!fix) return { feedback: id, outcome: "declined", body: "The demo's script has no edit for that." };
    const source = readFileSync(SLUG_FILE, "utf8");
    if (source.includes(fix.add)) return { feedback: id, outcome: "answered", body: "It does that already." };
    writeFileSync(
      SLUG_FILE,
      source.replace(fix.after, () => `${fix.after}\n    ${fix.add}`),
    );
    appendFileSync(SLUG_TEST, `${fix.test}\n`);
    done.push(fix.summary);
    if (fix.lesson) lessons.push({ feedback: id, text: fix.lesson });
    return { feedback: id, outcome: "fixed", body: `${fix.summary}.` };
  });
  const summary = done.join("; ") || "Nothing changed";
  return { summary, commit_message: summary, replies, lessons };
}

/** The verdict comes from running the code in the checkout. */
async function review({ findings }: Brief): Promise<AgentResult> {
  const { slugify } = (await import(pathToFileURL(SLUG_FILE).href)) as { slugify(title: string): string };
  const slug = slugify("Hello, world!");
  if (slug === "hello-world") return { verdict: "approve", resolved: findings.map(({ id }) => id) };
  const lines = readFileSync(SLUG_FILE, "utf8").split("\n");
  const line = lines.findLastIndex((text) => text.includes(".replace(")) + 1;
  const body = `"Hello, world!" gives "${slug}": a stray dash.`;
  return { verdict: "request_changes", findings: [{ path: SLUG_FILE, line, body }] };
}

const { KANBOUNCE_BRIEF, KANBOUNCE_RESULT } = process.env;
if (!KANBOUNCE_BRIEF || !KANBOUNCE_RESULT) throw new Error("KANBOUNCE_BRIEF and KANBOUNCE_RESULT must be set.");
const brief = JSON.parse(readFileSync(KANBOUNCE_BRIEF, "utf8")) as Brief;
if (brief.intent === "screen" || brief.intent === "verify") throw new Error(`The demo does not ${brief.intent}.`);
const answer = (): AgentResult => ({ summary: "The demo's agents are a script, and know no answers." });
const work = { fresh: draft, rework, review, answer }[brief.intent];
writeFileSync(KANBOUNCE_RESULT, JSON.stringify(await work(brief)));
