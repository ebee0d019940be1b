/** Whose a fact is, and what it is. This is a pure function of GitHub's times, so the order of hearing does not count. */

import {
  type Conversation,
  type Copy,
  isPost,
  isTurning,
  type Meaning,
  type Post,
  type Turning,
} from "../model/facts.js";
import {
  compare,
  covers,
  isSamePost,
  type LastWord,
  type Moment,
  momentOf,
  supersedes,
  type Tenure,
  type Word,
} from "../model/timeline.js";
import type { CommandLine } from "../rules/commands/parser.js";
import { mentionsAny } from "../rules/feedback/sorting.js";
import { argumentsOf, isOpener, type PostWords, wordOnLine, wordsIn } from "./post-words.js";

/** A card that has, or had, one of the conversations. */
interface Holder {
  id: number;
  isFinished: boolean;
  /** When it ceased to take feedback, if it has though it is not finished. */
  deafSince: Moment | null;
  words: LastWord[];
}

/** What is known around one conversation: its own history, and that of the others of its cards. */
export interface Timeline {
  /** Oldest first. */
  tenures: Tenure[];
  holders: Holder[];
  turnings: Turning[];
  /** The pull requests among them that are open now. */
  openPulls: number[];
  /** Those that are closed only because they are replaced, or are about to be. */
  replacedPulls: number[];
  /** When the App came to know the repository. */
  watchedSince: number;
  /** When a writer last asked for a card here, in a fact that is still due. */
  lastRequest: Moment | null;
  appNames: string[];
}

export interface Decision {
  cardId: number | null;
  meaning: Meaning;
  /** The card that got the conversation only later, and reads what came before as context. */
  heirId?: number;
  /** It was said before the App knew the repository, or in another one, and so asks for nothing. */
  isHistory?: boolean;
  /** Why it is superseded, for its giver. */
  because?: string;
  /** A post's commands. One with `because` is superseded. */
  commands: { line: CommandLine; because?: string }[];
}

const BEFORE_THE_CARD = "It was read only after a later request, so repeat it if it still applies.";
const BEFORE_THE_END =
  "The card here was finished after you wrote that, or in the same second, and that word stands. Repeat it if it still applies.";
const BEFORE_IT_LEFT =
  "The card here left this conversation after you wrote that, or in the same second. Repeat it if it still applies.";

/** The commands that do the same whichever card is there. */
const TIMELESS = ["help", "ask", "remember", "status"];

const tenuresIn = ({ tenures }: Timeline, { number }: Conversation): Tenure[] =>
  tenures.filter((tenure) => tenure.number === number);

const holderBy = ({ holders }: Timeline, tenure: Tenure | undefined): Holder | undefined =>
  holders.find(({ id }) => id === tenure?.cardId);

function laterWord(holder: Holder | undefined, word: Word): string | undefined {
  const last = holder?.words.find((each) => supersedes(each, word));
  if (!last) return undefined;
  const which = compare(last.said, word.said) > 0 ? `A later ${last.name}` : `In the same second, the ${last.name}`;
  return `${which} by ${last.by} stands. Repeat it if it still applies.`;
}

/** In the second of a change, and where GitHub has yet to list a reopening, the state is in doubt. */
function stateAt({ turnings, openPulls }: Timeline, number: number, { at }: Moment): "open" | "closed" | "in doubt" {
  const changes = turnings.filter((each) => each.number === number && each.kind !== "label");
  if (changes.some((change) => change.at === at)) return "in doubt";
  const last = changes.findLast((change) => change.at < at);
  if (!last || last.kind === "reopened") return "open";
  const next = changes.find((change) => change.at > at);
  return (next ? next.kind !== "reopened" : openPulls.includes(number)) ? "in doubt" : "closed";
}

/** In the second in which the card got a pull request, only a comment that its issue did not yet have came after. */
const mayPrecede = ({ began, issueReadTo }: Tenure, post: Post): boolean =>
  compare(began, momentOf(post)) === 0 && post.posting.id <= (issueReadTo ?? Infinity);

/** A card listens on its open pull request and any that that replaces, and on its issue while it has none. In doubt, on both. */
function listens(timeline: Timeline, { cardId, ended }: Tenure, post: Post): boolean {
  const said = momentOf(post);
  if (timeline.replacedPulls.includes(post.number)) return true;
  if (post.isPull) return post.state ? post.state === "open" : stateAt(timeline, post.number, said) !== "closed";
  if (post.state === "closed" && ended && compare(said, ended) === 0) return false;
  const pulls = timeline.tenures.filter((each) => each.cardId === cardId && each.isPull && covers(each, said));
  return pulls.every((pull) => mayPrecede(pull, post) || stateAt(timeline, pull.number, said) !== "open");
}

function meaningOfWords(timeline: Timeline, post: Post, words: PostWords, tenure: Tenure | undefined): Meaning {
  const said = momentOf(post);
  const holder = holderBy(timeline, tenure);
  const isRevision = argumentsOf(words, "revise", "steer").length > 0;
  const isCalled = isRevision || (!post.isPull && mentionsAny(words.rest, timeline.appNames));
  if (!tenure || !holder || !(isCalled || listens(timeline, tenure, post))) return "context";
  const { isFinished, deafSince } = holder;
  if (!isFinished && !deafSince) return "feedback";
  const wasInTime = !deafSince || (compare(said, deafSince) <= 0 && !isSamePost(said, deafSince));
  // The refusal of a revision tells its giver already.
  return wasInTime && !isRevision ? "overtaken" : "context";
}

/** Why a request for a card comes too late, if it does: the last card there was finished, has left, or was cancelled once more, since. */
function whyTooLate(timeline: Timeline, where: Conversation, said: Moment): string | undefined {
  const last = tenuresIn(timeline, where).at(-1);
  if (!last?.ended) return undefined;
  const holder = holderBy(timeline, last);
  const isBeforeEnd = compare(said, last.ended) <= 0 && !isSamePost(said, last.ended);
  if (!isBeforeEnd) return laterWord(holder, { matter: "life", stops: false, said });
  return holder?.isFinished ? BEFORE_THE_END : BEFORE_IT_LEFT;
}

function whySuperseded(
  timeline: Timeline,
  post: Post,
  line: CommandLine,
  tenure: Tenure | undefined,
): string | undefined {
  const said = momentOf(post);
  if (line.name === null || line.name === "review" || TIMELESS.includes(line.name)) return undefined;
  if (isOpener(post, line) && (post.state ?? stateAt(timeline, post.number, said)) === "closed" && post.isPull)
    return "The pull request cannot be adopted: it was closed when you wrote that.";
  if (isOpener(post, line)) return whyTooLate(timeline, post, said);
  const last = tenuresIn(timeline, post).at(-1);
  const laterRequest = last?.ended !== null && timeline.lastRequest && compare(said, timeline.lastRequest) < 0;
  if (!tenure && (laterRequest || (last && compare(said, last.began) < 0))) return BEFORE_THE_CARD;
  const word = wordOnLine(line);
  return word && laterWord(holderBy(timeline, tenure ?? last), { ...word, said });
}

function decidePost(timeline: Timeline, post: Post): Decision {
  const said = momentOf(post);
  const tenures = tenuresIn(timeline, post);
  const [tenure, last] = [tenures.findLast((each) => covers(each, said)), tenures.at(-1)];
  const cardId = (tenure ?? tenures.findLast(({ began }) => compare(began, said) <= 0))?.cardId ?? null;
  const words = wordsIn(post);
  const arrival = timeline.turnings.findLast(({ kind, number }) => kind === "arrived" && number === post.number);
  const isHistory = cardId === null && (post.at < timeline.watchedSince || post.at <= (arrival?.at ?? -1));
  return {
    cardId,
    isHistory,
    meaning: meaningOfWords(timeline, post, words, tenure),
    heirId: last?.cardId === cardId ? undefined : last?.cardId,
    commands: (isHistory ? [] : words.commands).map((line) => ({
      line,
      because: whySuperseded(timeline, post, line, tenure),
    })),
  };
}

const ruling = (cardId: number | undefined, meaning: Meaning, because?: string): Decision => ({
  cardId: cardId ?? null,
  meaning: because ? "superseded" : meaning,
  because,
  commands: [],
});

function decideLabel(timeline: Timeline, label: Turning): Decision {
  const said = momentOf(label);
  const tenures = tenuresIn(timeline, label);
  // A card that has ended since was there already, so the label asked for nothing.
  const idle = tenures.find((each) => each.ended && covers(each, said) && compare(said, each.ended) < 0);
  if (idle && !label.isPull) return ruling(idle.cardId, "context");
  // GitHub dates a label only roughly, so within a second it is not held to have come before a cancel.
  return ruling(tenures.at(-1)?.cardId, "command", whyTooLate(timeline, label, { at: label.at + 1 }));
}

/** A writer's closing of an issue cancels its card, unless a writer has taken that back. */
function decideIssueClosing(timeline: Timeline, closing: Turning): Decision {
  const said = momentOf(closing);
  const tenure = tenuresIn(timeline, closing).findLast(({ began }) => compare(began, said) <= 0);
  const changes = timeline.turnings.filter(
    ({ number, standing }) => number === closing.number && standing === "writer",
  );
  const isTakenBack = changes
    .slice(changes.findIndex(({ key }) => key === closing.key))
    .some(({ kind }) => kind === "reopened");
  if (!tenure || isTakenBack) return ruling(tenure?.cardId, "context");
  return ruling(tenure.cardId, "command", laterWord(holderBy(timeline, tenure), { matter: "life", stops: true, said }));
}

/** A writer's reopening of a pull request undoes a cancel, if no card has had its place since. */
function decideReopening(timeline: Timeline, reopening: Turning): Decision {
  const said = momentOf(reopening);
  const last = tenuresIn(timeline, reopening).at(-1);
  if (!last || compare(said, last.began) < 0) return ruling(last?.cardId, "context");
  const holder = holderBy(timeline, last);
  const issue = timeline.tenures.find(({ cardId, isPull }) => cardId === last.cardId && !isPull);
  const successor = issue && tenuresIn(timeline, issue).at(-1);
  const wasReplaced = successor?.ended && successor.cardId !== last.cardId && compare(said, successor.ended) <= 0;
  const because =
    wasReplaced && holder?.isFinished ? BEFORE_THE_END : laterWord(holder, { matter: "life", stops: false, said });
  return ruling(last.cardId, "command", because);
}

export function decide(fact: Copy, timeline: Timeline): Decision {
  if (isPost(fact)) return decidePost(timeline, fact);
  const last = tenuresIn(timeline, fact).at(-1);
  if (!isTurning(fact)) return ruling(last?.cardId, last && !last.ended ? "command" : "context");
  if (fact.standing !== "writer") return ruling(last?.cardId, "context");
  if (fact.kind === "label") return decideLabel(timeline, fact);
  if (fact.kind === "closed" && !fact.isPull) return decideIssueClosing(timeline, fact);
  return fact.kind === "reopened" && fact.isPull ? decideReopening(timeline, fact) : ruling(last?.cardId, "context");
}
