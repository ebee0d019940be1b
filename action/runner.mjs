/** How an action talks to the runner: inputs, outputs, the summary and the log. */

import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";

/** @type {(name: string) => string | undefined} */
export const input = (name) => process.env[`INPUT_${name.toUpperCase()}`]?.trim() || undefined;

/** @type {(variable: string, text: string) => void} */
function append(variable, text) {
  const path = process.env[variable];
  if (path) appendFileSync(path, text);
}

/** @type {(outputs: Record<string, unknown>) => void} */
export function setOutputs(outputs) {
  // No value can hold a delimiter that it could not have known.
  const end = randomUUID();
  const blocks = Object.entries(outputs).map(([name, value]) => `${name}<<${end}\n${value ?? ""}\n${end}\n`);
  append("GITHUB_OUTPUT", blocks.join(""));
}

/**
 * `text` goes in an indented code block, where nothing is Markdown.
 * @type {(heading: string, text: string) => void}
 */
export function summarize(heading, text) {
  const lines = text.split(/\r\n?|\n/).map((line) => `    ${line}`);
  append("GITHUB_STEP_SUMMARY", `### kanbounce: ${heading}\n\n${lines.join("\n")}\n\n`);
}

/**
 * The only way to the log. All of `text` is the data of one workflow command, so none of it can be another.
 * @type {(command: "notice" | "warning" | "error" | "add-mask", text: string) => void}
 */
export function tell(command, text) {
  const escaped = text.replace(/[%\r\n]/g, encodeURIComponent).replace(/\p{Cc}/gu, " ");
  process.stdout.write(`::${command}::${escaped}\n`);
}

/** @type {(error: unknown) => string} */
export function messageOf(error) {
  if (!(error instanceof Error)) return String(error);
  return error.cause ? `${error.message}: ${messageOf(error.cause)}` : error.message;
}
