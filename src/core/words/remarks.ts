/** Which of the things that people write are feedback. In doubt, it is. */

import type { Settings } from "../settings.js";
import { tidy } from "../text.js";
import { blocksOf, mapOutsideSpans, proseOf } from "./markdown.js";
import { visibleText } from "./visible.js";

const PRAISE =
  "lgtm sgtm looks look looking good great nice fine perfect awesome excellent cool neat lovely beautiful brilliant thanks thank thx ty cheers appreciated approved ship shipit work job done well this that it to me you a lot very much so all for the now is really many makes sense";
/** Empty when they follow the work, but an answer when they follow a question. */
const ASSENT = "ok okay sure agreed agree sounds ack +1 👍";
const PRAISE_WORDS = new Set(PRAISE.split(" "));
const ASSENT_WORDS = new Set(ASSENT.split(" "));
const FILLER =
  /^(?:this|that|it|to|me|you|a|lot|very|much|so|all|for|the|now|is|really|many|makes|look|work|job|well)$/;
const HAPPY = /[🎉🚀❤💯🙏👏🙌😀😄😊🙂✅✨🔥👌💪]|:(?:tada|rocket|heart|100|pray|clap|shipit|smile|white_check_mark):/gu;
const LONGEST_AGREEMENT = 200;

function isBareAgreement(text: string, awaitsAnswer: boolean): boolean {
  if (text.length > LONGEST_AGREEMENT) return false;
  const words = text
    .toLowerCase()
    .replace(/:(?:\+1|thumbsup):|👍/gu, " 👍 ")
    .replace(HAPPY, " nice ")
    .split(/[\s.,!:;)*_\-–—]|\p{Emoji_Modifier}|\uFE0F/u)
    .filter(Boolean);
  const agrees = (word: string): boolean => PRAISE_WORDS.has(word) || (!awaitsAnswer && ASSENT_WORDS.has(word));
  return words.every(agrees) && words.some((word) => !FILLER.test(word));
}

/** Words that follow an @ in code far more often than they name someone. */
const ANNOTATIONS =
  /^(?:params?|returns?|throws|type|example|deprecated|override|test|property|dataclass|media|import|ts-[a-z-]+|todo|see)$/;
const MENTION = /(?<![\w/])@([a-z0-9][\w-]{0,99})(\/?)/gi;

function opensByAddressingAnother(text: string): boolean {
  if (/^\/[a-z][\w-]*$/i.test(text)) return true;
  const [, name, slash] = /^(?:(?:hi|hey|hello|\/?cc|fyi|ping)[ ,:]{1,3})?@([a-z0-9][\w-]*)([/(]?)/i.exec(text) ?? [];
  return name !== undefined && slash === "" && !ANNOTATIONS.test(name.toLowerCase());
}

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

function withoutCode(text: string): string {
  const lines = text.split("\n");
  const prose = blocksOf(text).filter(({ kind }) => kind !== "code");
  return prose.flatMap(({ start, end }) => mapOutsideSpans(lines.slice(start, end), String, () => " ")).join("\n");
}

interface RemarkSetting {
  mode: Settings["feedback"];
  /** The names that the App answers to, in lower case. */
  names: string[];
  /** It is, or belongs to, a review that requests changes. */
  requestsChanges: boolean;
  inReview: boolean;
  /** The author has asked a question and stopped. */
  awaitsAnswer: boolean;
}

/** How soon to act on a text, or null if it is not feedback. */
export function paceOf(said: string, setting: RemarkSetting): "directed" | "loose" | null {
  const text = tidy(said);
  if (text === "" || (text.startsWith("<!--") && visibleText(text) === "")) return null;
  if (setting.requestsChanges) return "directed";
  const isOurs = (name: string): boolean => setting.names.includes(name.toLowerCase());
  const mentionsApp =
    text.includes("@") &&
    [...withoutCode(text).matchAll(MENTION)].some(([, name = "", slash]) => slash === "" && isOurs(name));
  const unaddressed = text.replace(MENTION, " ").replace("[bot]", "");
  const unquoted = unaddressed.replace(/^ {0,3}>.*$/gm, "");
  // Under a quote, assent takes up what is quoted, as it does after a question.
  if (isBareAgreement(unquoted.trim(), setting.awaitsAnswer || unquoted !== unaddressed)) return null;
  if (mentionsApp) return "directed";
  if (opensByAddressingAnother(text)) return null;
  if (setting.mode === "mentions" && !setting.awaitsAnswer) return null;
  return setting.inReview ? "directed" : "loose";
}

const COPILOT_LOGINS = ["copilot", "copilot-pull-request-reviewer"];

export function isTrustedBot({ trusted_bots }: Settings, login: string): boolean {
  const canonical = (name: string): string => {
    const bare = name
      .trim()
      .toLowerCase()
      .replace(/^@|\[bot\]$/g, "");
    // Copilot signs its reviews with one login and their comments with another.
    return COPILOT_LOGINS.includes(bare) ? "copilot" : bare;
  };
  return trusted_bots.some((name) => canonical(name) === canonical(login));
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
