import { COMMAND_LINE, plainLines } from "../../text/command-lines.js";
import { code } from "../../text/markdown.js";
import { clip, tidyMarkdown } from "../../text/plain.js";
import { COMMENT_WORDS } from "./comment-words.js";

/** One `/kanban` line, with the text that runs on from it. */
export type CommandLine = { name: string; argument: string } | { name: null; hint: string };

interface ParsedComment {
  commands: CommandLine[];
  /** What the comment says besides. */
  rest: string;
}

const MOST_COMMANDS = 10;
const LONGEST_NAME = 20;

/** Edits that turn one short word into another, with a swap of neighbours as one. */
function distance(a: string, b: string, most: number): number {
  if (a === b) return 0;
  if (most === 0) return Infinity;
  if (a[0] === b[0]) return distance(a.slice(1), b.slice(1), most);
  const edits: [string, string][] = [
    [a.slice(1), b],
    [a, b.slice(1)],
    [a.slice(1), b.slice(1)],
  ];
  if (a[0] === b[1] && a[1] === b[0]) edits.push([a.slice(2), b.slice(2)]);
  return 1 + Math.min(...edits.map(([x, y]) => distance(x, y, most - 1)));
}

function hintFor(word: string): string {
  const names = [...COMMENT_WORDS.keys()];
  const near = [0, 1, 2].map((most) => names.find((name) => distance(word, name, most) <= most)).find(Boolean);
  const guess = near ? `Did you mean ${code(`/kanban ${near}`)}? ` : "";
  return `That is not a command, so nothing was done. ${guess}${code("/kanban help")} lists them all. Write a new comment, since an edit gives no command.`;
}

function readLine(line: string): CommandLine | null {
  const [start, prefix = "", typed = ""] = COMMAND_LINE.exec(line) ?? [];
  if (start === undefined) return null;
  const word =
    clip(typed, LONGEST_NAME)
      .toLowerCase()
      .replace(/[.,:;!?]+$/, "") || "help";
  const spelt = prefix.toLowerCase();
  if (spelt === "kanban" && COMMENT_WORDS.has(word)) return { name: word, argument: line.slice(start.length).trim() };
  return spelt === "kanbounce" || distance(spelt, "kanban", 1) <= 1 ? { name: null, hint: hintFor(word) } : null;
}

export function parseComment(comment: string): ParsedComment {
  const text = tidyMarkdown(comment);
  if (!/\/k/i.test(text)) return { commands: [], rest: text.trimStart() };
  const lines = text.split("\n");
  const plain = plainLines(text, lines);
  const commands: CommandLine[] = [];
  const rest: string[] = [];
  for (const [at, line] of lines.entries()) {
    const command = plain.has(at) ? readLine(line) : null;
    const last = commands.at(-1);
    if (command && commands.length === MOST_COMMANDS) {
      return { commands: [{ name: null, hint: `A comment holds at most ${MOST_COMMANDS} commands.` }], rest: "" };
    }
    if (command) commands.push(command);
    else if (last?.name && COMMENT_WORDS.get(last.name)?.takes.endsWith("text")) last.argument += `\n${line}`;
    else rest.push(line);
  }
  const trimmed = commands.map((each) => (each.name ? { ...each, argument: each.argument.trim() } : each));
  return { commands: trimmed, rest: rest.join("\n").trim() };
}

export interface StartOptions {
  author?: string;
  base?: string;
}

/** The argument of `/kanban start`: a profile, a base, or both. Null if it is anything else. */
export function readStartOptions(argument: string): StartOptions | null {
  const words = argument.replaceAll("`", "").split(/\s+/).filter(Boolean);
  const options =
    /^(?:(?!-*base\b[=: ])@?([^\s=:]+?)\.?(?: |$))?(?:-*base ?[=: ] ?(\S+)(?: |$))?(?:@?([^\s=:]+?)\.?)?$/i;
  const [whole, before, base, after] = words.length > 4 ? [] : (options.exec(clip(words.join(" "), 400)) ?? []);
  return whole === undefined || (before && after) ? null : { author: before ?? after, base: base?.replace(/\.$/, "") };
}
