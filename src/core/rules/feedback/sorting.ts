/** Which of the things that are said are feedback, and which context. In doubt it is feedback, or the screener's to say. */

import type { NotActedOn, Source } from "../../model/feedback.js";
import type { Settings } from "../../model/settings.js";
import { proseOf } from "../../text/markdown.js";
import { tidy } from "../../text/plain.js";
import { visibleText } from "../../text/visible.js";

const wordsIn = (list: string): Set<string> => new Set(list.split(" "));

const PRAISE = wordsIn(
  "lgtm sgtm looks looking good great nice fine perfect awesome excellent cool neat lovely beautiful brilliant thanks thank thx ty cheers appreciated approved approve ship shipit done wow love amazing fantastic merged merging congrats congratulations kudos appreciate sweet helps helped helpful",
);
/** Empty when they follow the work, but an answer under a quote. */
const ASSENT = wordsIn("ok okay sure agreed agree sounds sense ack +1 👍");
const FILLER = wordsIn(
  "this that it to me you a lot very much so all for the now is really many makes look work job well i again and overall pr contribution stuff hi hello hey oh ah yeah it's everything reviewed tested",
);
const HAPPY =
  /[🎉🚀❤💛💚💙💜💯🙏👏🙌😀😄😊🙂✅✨🔥👌💪]|:(?:tada|rocket|heart|100|pray|clap|shipit|smile|wink|ok_hand|white_check_mark):/gu;
/** Projects' own ways to approve: ACK and its kin, with or without a commit, bors's r+ and Prow's /lgtm. */
const IDIOM =
  /(?<!\S)(?:(?:(?:concept|approach|code review|tested|untested|light) |(?:re-?|ut|t|cr)+-?)ack|\/(?:lgtm|approve)|r\+|r=\w+|(?:ack|lgtm)(?= [\da-f]{7}))(?: [\da-f]{7,40})?(?![^\s.,!])/g;
/** Thanks or an apology, with the few words that say what for. */
const COURTESY = /\b(?:(thanks|thank you)|sorry) {1,3}for(?: [\w'-]{1,20}){1,4}(?= {0,3}(?:[.,;!]|$))/gim;
const LONGEST_AGREEMENT = 200;

function wordsOf(text: string): string[] {
  return text
    .toLowerCase()
    .replace(/`([\da-f]{7,40})`/g, "$1")
    .replace(IDIOM, " lgtm ")
    .replace(/:(?:\+1|thumbsup):|👍/gu, " 👍 ")
    .replace(HAPPY, " nice ")
    .split(/[\s.,!:;)*_\-–—]|\p{Emoji_Modifier}|\uFE0F/u)
    .filter(Boolean);
}

/** Whether it only agrees or thanks. Under a quote or a proposal, assent takes that up. */
export function isPraise(text: string, followsProposal = false): boolean {
  const unaddressed = text.replace(MENTION, " ").replace("[bot]", "").trim();
  const own = unaddressed.replace(/^ {0,3}>.*$/gm, "").trim();
  // "is it done" asks, with or without its mark.
  if (own.length > LONGEST_AGREEMENT || /^is\b/im.test(own)) return false;
  const bare = CONDITION.test(own) || ORDER.test(own) ? own : own.replace(COURTESY, "$1");
  const words = wordsOf(bare).filter((word) => !FILLER.has(word));
  const isIdle = own === unaddressed && !followsProposal;
  return words.length > 0 && words.every((word) => PRAISE.has(word) || (isIdle && ASSENT.has(word)));
}

/** Words that follow an @ in code far more often than they name someone. */
const ANNOTATIONS =
  /^(?:params?|returns?|throws|type|example|deprecated|override|test|property|dataclass|media|import|ts-[a-z-]+|todo|see)$/;
const MENTION = /(?<![\w/])@([a-z0-9][\w-]{0,99})(\/?)/gi;
const BOT_LOGIN = /@[\w-]{1,100}\\?\[bot\\?\]/gi;
/** A few words and no sentence, which tells `/gemini review` from "/health should answer 204." */
const BOT_COMMAND =
  /^\/[a-z][\w-]*(?: +(?!(?:should|must|is|returns?|needs?|does|the|it|not|instead)\b)\S*[^\s.?!]){0,4}$/i;
const OPENING = /^(?:(?:hi|hey|hello|\/?cc|fyi|ping|r\?)[ ,:]{1,3})?@([a-z0-9][\w-]*)(\(|\/[\w.-]+)?[ ,:]*(.{0,20})/i;
/** A condition on the merge is the author's to meet, whoever is told of it. */
const HOLD = /\b(?:until|unless|once|provided|as long as|modulo|before merging)\b/i;
/** What follows a name that is spoken of, and not to: "@sam is right", "@Inject is missing". */
const SPOKEN_OF = /^(?:['’]s|\.\w+|is|was|has|should|must|needs|wants|says|said|and I)\b/;
/** A line of its own that copies people in, which says nothing of whom the rest is for. */
const COPY_LINE = /^\/?(?:cc|fyi)\b.*\n/i;

function isForOthers(text: string, owner: string): boolean {
  if (HOLD.test(text)) return false;
  if (text.split(/\n+/).every((line) => BOT_COMMAND.test(line.trim()))) return true;
  const [, name = "", tail, next = ""] = OPENING.exec(text) ?? [];
  if (name === "" || tail === "(") return false;
  if (COPY_LINE.test(text)) return OPENING.test(text.replace(COPY_LINE, "").trim());
  if (SPOKEN_OF.test(next) && !text.includes("?")) return false;
  if (tail === undefined) return !ANNOTATIONS.test(name.toLowerCase());
  // A team is written as a package is.
  const isAsked = /^(?:$|@|(?:could|can|would) (?:you|some)|please|ptal|fyi|any )/i.test(next);
  return isAsked || name.toLowerCase() === owner.toLowerCase();
}

const CONDITION =
  /[?`]|\b(?:but|however|though|although|provided|assuming|unless|until|once|if|except|pending|modulo|apart from|aside from|other than|as long as|subject to|before|after|when|(?:lgtm|good|fine) with(?! me)|please|pls|should|could|would|i['’]d|might|must|needs?|maybe|perhaps|consider|suggest\w*|nits?|typo|missing|don['’]t|remember|make sure|let's|one (?:\w+ )?thing)\b/i;
const ORDER =
  /(?:^|[.!:;,\n—–-] *|\b(?:just|also|and|then|now) )(?:add|remove|rename|fix|drop|delete|use|update|move|change|make|keep|put|squash|rebase|revert|replace|document|bump|split|run|mention|write)\b/i;

/** Praise vouches only for its own sentence. The cues are English, so other letters count as asking too. */
function asksForSomething(text: string, owner: string): boolean {
  if (CONDITION.test(text) || ORDER.test(text) || /(?![a-z])\p{L}/iu.test(text)) return true;
  return text
    .split(/[.!;]\s|\n/)
    .filter((sentence) => !isForOthers(sentence.trim(), owner))
    .map(wordsOf)
    .some((words) => words.length > 0 && !words.some((word) => PRAISE.has(word) || ASSENT.has(word)));
}

/** `names` are in lower case. */
export const mentionsAny = (text: string, names: string[]): boolean =>
  text.includes("@") &&
  [...proseOf(text).matchAll(MENTION)].some(
    ([, name = "", slash]) => slash === "" && names.includes(name.toLowerCase()),
  );

interface Setting {
  mode: Settings["feedback"];
  /** The names that the App answers to, in lower case. */
  names: string[];
  /** The repository's owner, whose teams can be mentioned. */
  owner: string;
  source: Source;
  form: "comment" | "review" | "approval" | "inline" | "reply";
  /** It is, or belongs to, a review that requests changes. */
  requestsChanges: boolean;
  /** It follows an agent's question. */
  isAnswer: boolean;
  /** It replies to a finding of the App's that has had no answer. */
  followsProposal?: boolean;
}

/** With no `why`, it is feedback. One that is not `sure` is the screener's to sort, where there is one. */
export interface Sorted {
  why?: NotActedOn;
  sure: boolean;
}

/** Null if it says nothing. */
export function sortRemark(said: string, setting: Setting): Sorted | null {
  const { source, form } = setting;
  const text = tidy(said);
  if (text === "" || (text.startsWith("<!--") && visibleText(text) === "")) return null;
  if (setting.requestsChanges || setting.isAnswer) return { sure: true };
  // Review bots greet a pull request's author by its login, which calls for nothing.
  const isCalled = mentionsAny(source === "machine" ? text.replace(BOT_LOGIN, "") : text, setting.names);
  // No rule tells thanks for mending the build from thanks for breaking it.
  if (isPraise(text, setting.followsProposal))
    return { why: "praise", sure: isCalled || setting.mode === "mentions" || text.search(COURTESY) < 0 };
  if (isCalled) return { sure: true };
  if (setting.mode === "mentions") return { why: "unaddressed", sure: true };
  if (source === "machine") return form === "inline" ? { sure: true } : { why: "bot", sure: false };
  if (isForOthers(text, setting.owner)) return { why: "for_others", sure: text.startsWith("/") };
  if (form === "inline" && /^ {0,3}`{3,}suggestion/m.test(text)) return { sure: true };
  return form === "approval" && !asksForSomething(text, setting.owner)
    ? { why: "approval", sure: false }
    : { sure: false };
}
