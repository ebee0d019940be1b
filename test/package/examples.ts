/** The command lines that the docs and --help show, each without its leading `kanbounce`. */

import { readFileSync } from "node:fs";
import MarkdownIt from "markdown-it";
import { COMMANDS } from "../../src/cli/commands/index.js";
import { MANUAL } from "../support/manual.js";

const PAGES = MANUAL;
/** It may follow `sudo -iu kanbounce` or `docker exec board`. */
const IN_SCRIPT = /(?:^|\s)kanbounce (?!kanbounce\b)((?:[a-z]|--help|--version).*)/g;
const NAMES = COMMANDS.map(({ usage }) => usage.split(" ")[0]);

export function examplesIn(markdown: string): string[] {
  const blocks = new MarkdownIt().parse(markdown, {});
  const scripted = blocks
    .filter(({ type, info }) => type === "fence" && /^(sh|bash|console)$/.test(info))
    .map(({ content }) => content.replaceAll("\\\n", " ").replace(/(^| +)# .*/gm, ""))
    .flatMap((script) => [...script.matchAll(IN_SCRIPT)].map(([, line]) => line));
  const inline = blocks
    .flatMap(({ children }) => children ?? [])
    .flatMap(({ type, content }) => (type === "code_inline" && /^kanbounce (.+)/.exec(content)?.[1]) || []);
  // A sentence may name a command without its arguments.
  return [...scripted, ...inline.filter((line) => !NAMES.includes(line))];
}

export const EXAMPLES: string[] = [
  ...new Set([
    ...COMMANDS.flatMap(({ examples }) => examples),
    ...PAGES.flatMap((page) => examplesIn(readFileSync(page, "utf8"))),
  ]),
];
