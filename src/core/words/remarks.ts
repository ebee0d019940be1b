/** Mail tails, bots' logins and closing keywords. */

import type { Settings } from "../settings.js";
import { proseOf } from "./markdown.js";

const ATTRIBUTION =
  /^(?:On|Am|Le|El|Op|Il|Em) .{5,300}(?:wrote|schrieb.{0,200}|écrit|escribió|schreef.{0,200}|scritto|escreveu) ?:$/;
const FORWARD_HEADER = /^(?:-{2,} ?Original Message ?-{2,}|_{10,})$/i;
const SIGNATURE = /\n(?:Sent from my \w+|Get Outlook for \w+)$/;

/** Where the quoted message starts, if nothing but a signature follows it. */
function quotedTailStart(lines: string[]): number | undefined {
  const signature = lines.lastIndexOf("--");
  const message = signature === -1 ? lines : lines.slice(0, signature);
  const lastOwn = message.findLastIndex((line) => line !== "" && !line.startsWith(">"));
  const firstQuoted = message.findIndex((line, at) => at > lastOwn && line !== "");
  if (firstQuoted === -1) return undefined;
  if (ATTRIBUTION.test(message[firstQuoted]?.slice(1).trim() ?? "")) return firstQuoted;
  // Mail programs wrap a long attribution over two lines.
  return [lastOwn, lastOwn - 1].find((at) => at >= 0 && ATTRIBUTION.test(message.slice(at, lastOwn + 1).join(" ")));
}

/** A reply by e-mail ends with the message that it answers, in someone else's words. */
export function withoutMailTail(text: string): string {
  const lines = text.split("\n");
  const trimmed = lines.map((line) => line.trim());
  const header = trimmed.findIndex((line, at) => FORWARD_HEADER.test(line) && trimmed[at + 1]?.startsWith("From:"));
  const end = header === -1 ? quotedTailStart(trimmed) : header;
  return end === undefined ? text : lines.slice(0, end).join("\n").trimEnd().replace(SIGNATURE, "").trimEnd();
}

const COPILOT_LOGINS = ["copilot", "copilot-pull-request-reviewer"];

export const isTrustedBot = ({ trusted_bots }: Settings, login: string): boolean => isAmongBots(trusted_bots, login);

export function isAmongBots(listed: string[], login: string): boolean {
  const canonical = (name: string): string => {
    const bare = name
      .trim()
      .toLowerCase()
      .replace(/^@|\[bot\]$/g, "");
    // Copilot signs its reviews with one login and their comments with another.
    return COPILOT_LOGINS.includes(bare) ? "copilot" : bare;
  };
  return listed.some((name) => canonical(name) === canonical(login));
}

const CLOSES =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?\s{1,20}(?:([\w.-]{1,100}\/[\w.-]{1,100})?#|https?:\/\/[^\s/]{1,260}\/([\w.-]{1,100}\/[\w.-]{1,100})\/issues\/)(\d{1,10})\b/gi;

/** The issues of `repo` that a pull request's description says it closes. Code and HTML comments close nothing. */
export function closedIssues(description: string, repo: string): number[] {
  const numbers = [...(description.search(CLOSES) < 0 ? "" : proseOf(description)).matchAll(CLOSES)]
    .filter(([, short, long]) => (short ?? long ?? repo).toLowerCase() === repo.toLowerCase())
    .map(([, , , number]) => Number(number));
  return [...new Set(numbers)];
}
