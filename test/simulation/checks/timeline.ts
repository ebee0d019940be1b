/**
 * Who said what about a card, and when, by GitHub's times. It never asks what the board had heard by then.
 *
 * A word is `{ name, surface, id, at, by }`, with the `number` of its conversation or, from the board, a `card`. Where
 * the times leave it open whether a word counts, it is not sure, and the checks allow either outcome.
 */

import { SECOND } from "../../support/clock.js";
import { BOT, WRITERS } from "../record.js";
import { isFinished } from "../watcher.js";
import { issueAt, issueClosedBy, issueOf } from "./github.js";

export const secondOf = ({ at }) => Math.floor(at / SECOND);

/** Within one second, only the ids of posts of one kind tell which came first, and the order of the board's calls. */
export const precedes = (one, other) =>
  secondOf(one) === secondOf(other)
    ? one.surface === other.surface && one.surface !== "event" && one.id < other.id
    : one.at < other.at;

export const eventAt = (name, time, more) => ({ name, surface: "event", at: Date.parse(time), ...more });

const earliest = (words) => words.reduce((first, word) => (precedes(word, first) ? word : first), words[0]);
const linksOf = (card) => card.events.filter(({ kind }) => kind === "pr_linked");
export const pullsOf = (card) => [...new Set(linksOf(card).map(({ data }) => data.number))];
const byWriter = ({ by }) => WRITERS.includes(by);

export class Timeline {
  #endings = new Map();

  constructor(scene) {
    this.scene = scene;
    this.cards = scene.cards;
  }

  events(numbers, name) {
    return numbers.flatMap((number) =>
      issueAt(this.scene, number)
        .events.filter(({ event }) => event === name)
        .map(({ id, actor, createdAt }) => eventAt(name, createdAt, { id, number, by: actor })),
    );
  }

  /** Writers' commands in these conversations. */
  said(numbers, ...names) {
    return this.scene.commands.filter(
      (word) => byWriter(word) && numbers.includes(word.number) && names.includes(word.name),
    );
  }

  /** The operator's. */
  called(card, ...names) {
    return this.scene.record.calls.filter((word) => word.card === card.id && names.includes(word.name));
  }

  /** The card's issue, in a list that is empty if it never had one. */
  issuesOf(card) {
    const issue = issueOf(this.scene, card);
    return issue === null ? [] : [issue];
  }

  placesOf(card) {
    return [...this.issuesOf(card), ...pullsOf(card)];
  }

  /** The cards of its issue, oldest first. */
  siblingsOf(card) {
    const issue = issueOf(this.scene, card);
    const pull = pullsOf(card).at(-1);
    const sharesWork = (other) =>
      issue === null ? pullsOf(other).includes(pull) : issueOf(this.scene, other) === issue;
    return this.cards.filter((other) => other.id === card.id || sharesWork(other));
  }

  /** Whether the App could hear it: the repository was known, and the conversation is still there to be read. */
  isAudible(word) {
    const { number, isWatched = true } = word;
    const { departed, arrivedAt } = this.scene;
    // In the second of a transfer, nothing tells whether a post came with the issue.
    const mayHaveCome = arrivedAt.has(number) && secondOf(word) === secondOf({ at: arrivedAt.get(number) });
    return isWatched && !departed.has(number) && !mayHaveCome;
  }

  /** True or false, or null if it opened or closed in that very second. */
  isOpen(number, word) {
    const opening = eventAt("reopened", issueAt(this.scene, number).createdAt, { id: 0 });
    const changes = [...this.events([number], "closed"), ...this.events([number], "reopened")];
    if (changes.some((change) => secondOf(change) === secondOf(word))) return null;
    const past = [opening, ...changes].filter((change) => secondOf(change) <= secondOf(word));
    return past.sort((a, b) => a.id - b.id).at(-1)?.name === "reopened";
  }

  /** Writers' labels and commands that ask for a card of the issue. A sure one leaves the board no ground to refuse. */
  startsOn(number) {
    const { author, edits, events } = issueAt(this.scene, number);
    const isAsVouched = WRITERS.includes(author) || !edits;
    const arrivedAt = events.findLast(({ event }) => event === "transferred")?.id ?? 0;
    const closings = this.events([number], "closed").filter((closing) => !byWriter(closing));
    const stays = ({ name, id }) =>
      name !== "labeled" || (id > arrivedAt && this.events([number], "unlabeled").every((off) => off.id < id));
    return [...this.events([number], "labeled").filter(byWriter), ...this.said([number], "start", "plan")].map(
      (word) => ({
        ...word,
        isSure:
          this.isAudible(word) &&
          isAsVouched &&
          stays(word) &&
          this.isOpen(number, word) === true &&
          closings.every((closing) => precedes(closing, word)),
      }),
    );
  }

  /** Only its author or an admin can hand a pull request over. */
  adoptionsOf(number) {
    const { author, fork } = this.scene.repo.pull(number);
    const mayAdopt = !fork && this.events([number], "closed").length === 0;
    return this.said([number], "adopt").map((word) => ({
      ...word,
      isSure: this.isAudible(word) && mayAdopt && [author, "maintainer"].includes(word.by),
    }));
  }

  /** A writer's cancel or closing on the issue ends whichever card has it. */
  cancelsOn(number) {
    return [...this.said([number], "cancel"), ...this.events([number], "closed").filter(byWriter)];
  }

  cancelsOf(card) {
    return [
      ...this.issuesOf(card).flatMap((number) => this.cancelsOn(number)),
      ...this.said(pullsOf(card), "cancel"),
      ...this.called(card, "archive"),
    ];
  }

  /** Whatever may have finished a card of its issue. */
  endingsOf(card) {
    if (!this.#endings.has(card.id)) {
      const endings = this.siblingsOf(card).flatMap((each) => this.#ownEndings(each));
      this.#endings.set(card.id, [...new Set(endings)]);
    }
    return this.#endings.get(card.id);
  }

  #ownEndings(card) {
    const [issues, pulls] = [this.issuesOf(card), pullsOf(card)];
    const rivals = this.scene.repo.pulls.filter((pull) => issues.includes(issueClosedBy(pull)));
    return [
      ...this.cancelsOf(card),
      ...this.called(card, "complete"),
      ...this.events([...pulls, ...rivals.map(({ number }) => number)], "merged"),
      ...this.events(issues, "closed").filter(({ by }) => by === BOT),
      ...(card.kind === "review" ? [...this.events(pulls, "closed"), ...this.said(pulls, "adopt")] : []),
    ];
  }

  /** Whatever may ask for a card where this one is, or for this one again. */
  startsOf(card) {
    const [issue] = this.issuesOf(card);
    const pulls = this.siblingsOf(card).flatMap(pullsOf);
    const adoptions = pulls.flatMap((number) => this.adoptionsOf(number));
    const handsOver = (word) => word.isSure && !issue && card.kind === "change" && this.holds(card, word, true);
    return [
      ...(issue ? this.startsOn(issue) : []),
      ...adoptions.map((word) => ({ ...word, isSure: handsOver(word) })),
      ...this.said(pulls, "review"),
      ...this.events(pulls, "reopened").filter(byWriter),
    ];
  }

  /** From when the pull request `may` have been the card's, and from when it was for `sure`. */
  tenureOf(card, number) {
    const pull = this.scene.repo.pull(number);
    const link = linksOf(card).find(({ data }) => data.number === number);
    const others = this.cards
      .filter(({ id }) => id !== card.id)
      .flatMap(linksOf)
      .filter(({ data }) => data.number === number);
    const opening = eventAt("opened", pull.createdAt);
    const hadBranch = this.scene.watcher
      .history(card.id)
      .some(({ branch, seq }) => branch === pull.head && seq < link.seq);
    const isTakenOver = others.some(({ seq }) => seq > link.seq);
    if (pull.author === BOT && hadBranch && others.every(({ seq }) => seq > link.seq))
      return { may: opening, sure: opening, isTakenOver };
    const adoptions = card.kind === "change" ? this.adoptionsOf(number) : [];
    const proven = others.length === 0 ? adoptions.filter(({ isSure }) => isSure) : [];
    return {
      may: earliest(adoptions) ?? opening,
      sure: earliest([...proven, eventAt("linked", link.at)]),
      isTakenOver,
    };
  }

  /** Whether the word's pull request was surely the card's latest, and no other card's, when it was said. */
  holds(card, word, fromThatWord = false) {
    const pulls = pullsOf(card);
    if (!pulls.includes(word.number)) return false;
    const { may, sure, isTakenOver } = this.tenureOf(card, word.number);
    if (!precedes(sure, word) && !(fromThatWord && sure.id === word.id)) return false;
    const others = pulls.filter((number) => number !== word.number);
    const isLinkedLater = (number) => pulls.indexOf(number) > pulls.indexOf(word.number);
    const changes = [
      ...others.filter(isLinkedLater).map((number) => this.tenureOf(card, number).may),
      ...[...this.events(others, "reopened"), ...this.said(others, "adopt")].filter((each) => !precedes(each, may)),
      ...(isTakenOver ? this.said([word.number], "adopt", "review").filter((each) => !precedes(each, sure)) : []),
    ];
    return changes.every((change) => precedes(word, change));
  }

  /** Whether the card surely had the conversation when that was said there. */
  hears(card, word) {
    if (!this.isAudible(word)) return false;
    if (!this.issuesOf(card).includes(word.number) && !this.holds(card, word)) return false;
    const endings = this.endingsOf(card).filter(({ id, surface }) => id !== word.id || surface !== word.surface);
    const past = endings.filter((ending) => !precedes(word, ending));
    const isAfterThose = (start) => past.every((ending) => precedes(ending, start));
    const asked = this.startsOf(card).filter(isAfterThose);
    // A card that exists has been asked for, whatever ground there was to refuse.
    const made = eventAt("made", card.created_at);
    // One that was made and ended at once is that of a request before the ending.
    const isOfLaterStart = (start) => start.name !== "reopened" && !precedes(made, start);
    const wasMadeLive = !isFinished(this.scene.watcher.history(card.id)[0]);
    const isMade = past.length === 0 || (wasMadeLive && asked.some(isOfLaterStart));
    // A command that is first read on a closed issue is refused, so the card may be that of the next start.
    const closings = this.events(this.issuesOf(card), "closed").filter((closing) => !precedes(made, closing));
    const mayBeRefused = (start) =>
      start.name !== "labeled" &&
      asked.some((next) => precedes(start, next) && closings.some((closing) => precedes(next, closing)));
    const start = earliest([...asked.filter((each) => each.isSure && !mayBeRefused(each)), ...(isMade ? [made] : [])]);
    if (!start || !precedes(start, word)) return false;
    const ahead = endings.filter((ending) => precedes(word, ending));
    const siblings = this.siblingsOf(card);
    if (ahead.length === 0) return (siblings.find((each) => !isFinished(each)) ?? siblings.at(-1)).id === card.id;
    const nextStart = earliest(this.startsOf(card).filter((each) => !precedes(each, earliest(ahead))));
    const isOfThisStart = ({ created_at: time }) =>
      Date.parse(time) >= start.at && (!nextStart || precedes(eventAt("made", time), nextStart));
    return siblings.findLast(isOfThisStart)?.id === card.id;
  }

  /** Writers' and the operator's words of these names that may be for the card. */
  wordsTo(card, ...names) {
    const said = this.said(this.placesOf(card), ...names).map((word) => ({ ...word, isSure: this.hears(card, word) }));
    return [...said, ...this.called(card, ...names)];
  }
}

const MOST_DESCRIBED = 8;
const clockOf = ({ at }) => `${((at - Date.UTC(2030, 0, 1)) / SECOND).toFixed(3)}`;

/** The last words, for a broken promise's text. A question mark shows a word that need not count. */
export const describeWords = (words) =>
  words
    .toSorted((a, b) => a.at - b.at)
    .slice(-MOST_DESCRIBED)
    .map(({ name, argument, number, isSure, ...word }) =>
      [`${name}${isSure ? "" : "?"}`, argument, number ? `#${number}` : "board", `@${clockOf(word)}`]
        .filter(Boolean)
        .join(" "),
    )
    .join(", ");
