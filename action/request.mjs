/** Makes the board's command of the step's inputs and the run's event. */

import { readFileSync } from "node:fs";
import { input } from "./runner.mjs";

const TARGETS = ["card", "pr", "issue", "branch"];
const FIELDS = [
  ...TARGETS,
  "commit",
  "title",
  "body",
  "feedback",
  "reason",
  "author",
  "reviewer",
  "base",
  "plan",
  "key",
];
/** The commands that judge a commit. */
const VERDICTS = ["route", "bounce", "accept", "block"];

/**
 * @typedef {object} Event
 * @property {string} [action]
 * @property {{ number: number, head: { sha: string } }} [pull_request]
 * @property {{ number: number, pull_request?: object }} [issue]
 * @property {{ card?: number, head?: string | null }} [client_payload]
 */

/** @type {() => { card?: number, pr?: number, issue?: number, branch?: string, commit?: string | null }} */
function subjectOfEvent() {
  const { GITHUB_EVENT_PATH: path, GITHUB_EVENT_NAME: name, GITHUB_REF: ref, GITHUB_SHA: sha } = process.env;
  /** @type {Event} */
  const {
    action,
    pull_request: pull,
    issue,
    client_payload: payload,
  } = path ? JSON.parse(readFileSync(path, "utf8")) : {};
  // GITHUB_SHA would be the trial merge, not the head.
  if (pull) return { pr: pull.number, commit: pull.head.sha };
  if (issue) return issue.pull_request ? { pr: issue.number } : { issue: issue.number };
  if (payload && action?.startsWith("kanbounce-")) return { card: payload.card, commit: payload.head };
  if (name === "push" && ref?.startsWith("refs/heads/"))
    return { branch: ref.slice("refs/heads/".length), commit: sha };
  throw new Error(`A ${name} event names no card. Give one of the inputs ${TARGETS.join(", ")}.`);
}

/** @type {() => Record<string, unknown>} */
export function requestOfStep() {
  const command = input("command")?.toLowerCase();
  const given = Object.fromEntries(FIELDS.map((name) => [name, input(name)]).filter(([, value]) => value));
  const isNamed = command === undefined || command === "create" || TARGETS.some((name) => name in given);
  const { commit, ...target } = isNamed ? {} : subjectOfEvent();
  return {
    command,
    ...target,
    ...(VERDICTS.includes(command ?? "") && { commit }),
    ...given,
    skills: input("skills")?.match(/[^\s,]+/g),
    step: JSON.stringify([process.env.GITHUB_JOB, process.env.GITHUB_ACTION, input("matrix")]),
  };
}
