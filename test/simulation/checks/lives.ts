/** Promises 2 and 7, for starts, cancels and reopenings, and for issues that have left their repository. */

import { SECOND } from "../../support/clock.js";
import { LONGEST_LAG } from "../lag.js";
import { WRITERS } from "../record.js";
import { isFinished } from "../watcher.js";
import { issueClosedBy, issueOf } from "./github.js";
import { openPullAt } from "./meaning.js";
import { describeWords, precedes, pullsOf, secondOf, Timeline } from "./timeline.js";

const sure = (word) => ({ ...word, isSure: true });
/** Within one second, a cancel wins over what has no id to compare with its own. */
const undoes = (start, cancel) => precedes(cancel, start);
/** An event has no place among the posts of its second, so a label may fall on either side. */
const mayUndo = (start, cancel) =>
  undoes(start, cancel) || (secondOf(start) === secondOf(cancel) && [start.surface, cancel.surface].includes("event"));

/** Judges each change, faults or none. */
export function livesByWritersWords(scene, card) {
  const { record, cards, watcher } = scene;
  const live = cards.filter((each) => each.issue !== null && each.issue === card.issue && !isFinished(each));
  if (live.length > 1) record.broken(2, `#${card.issue} has the unfinished cards ${live.map(({ id }) => `K${id}`)}.`);
  const wasArchived = watcher.history(card.id).at(-2)?.lane === "archived";
  if (wasArchived === (card.lane === "archived") || card.lane === "done") return;
  const timeline = new Timeline(scene);
  if (!wasArchived) {
    if (timeline.endingsOf(card).length === 0) record.broken(6, `K${card.id} is archived, and nobody has ended it.`);
    return;
  }
  const [cancels, starts] = [timeline.cancelsOf(card), timeline.startsOf(card)];
  if (cancels.length === 0 || timeline.events(pullsOf(card), "merged").length > 0) return;
  if (starts.some((start) => cancels.some((cancel) => mayUndo(start, cancel))))
    record.count("cancels: undone by a writer");
  else record.broken(4, `K${card.id} is back from the archive, after: ${describeWords([...cancels, ...starts])}.`);
}

function cancelStands({ record, timeline }, card) {
  const pulls = pullsOf(card);
  // A merge into another card's branch brings even a cancelled card back, to wait for that one.
  if (timeline.events(pulls, "merged").length > 0) return;
  const counts = (word) =>
    word.surface === "board"
      ? word.isSure
      : pulls.includes(word.number)
        ? timeline.hears(card, word)
        : timeline.isAudible(word);
  const starts = timeline.startsOf(card);
  // A closing that is heard after a writer's later reopening does nothing, and one that is heard before it stands.
  const isTakenBack = ({ name, number, id }) =>
    name === "closed" &&
    timeline.events([number], "reopened").some((each) => WRITERS.includes(each.by) && each.id > id);
  const cancel = timeline
    .cancelsOf(card)
    .find((word) => counts(word) && !isTakenBack(word) && !starts.some((start) => mayUndo(start, word)));
  if (!cancel) return;
  record.count("last words: cancel");
  const isOutsiders = (reopening) => !WRITERS.includes(reopening.by) && precedes(cancel, reopening);
  if (timeline.events(pulls, "reopened").some(isOutsiders)) record.count("cancels: kept through a triager's reopening");
  if (!isFinished(card))
    record.broken(
      7,
      `K${card.id} was given up, and rests in ${card.lane}, after: ${describeWords([sure(cancel), ...starts])}.`,
    );
}

/** Where a sure start is later than all that could end a card, one of `cards` is unfinished. */
function startStands({ record }, where, { starts, endings, cards }) {
  const start = starts.find((word) => word.isSure && endings.every((ending) => undoes(word, ending)));
  // A start that is heard before the merge is refused, and rightly: that card's work was under way.
  if (!start || cards.some(({ lane }) => lane === "done")) return;
  if (endings.length > 0) record.count(`last words: ${start.name} after a cancel`);
  if (cards.every(isFinished))
    record.broken(7, `${where} has no unfinished card, after: ${describeWords([start, ...endings])}.`);
}

function reopeningsOf({ timeline, departed }, card) {
  const isWanted = (number) => !departed.has(number) && timeline.events([number], "closed").length === 0;
  if (card.kind !== "change" || !timeline.issuesOf(card).every(isWanted)) return [];
  const reopenings = timeline.events(pullsOf(card).slice(-1), "reopened");
  return reopenings.filter((word) => WRITERS.includes(word.by) && timeline.holds(card, word)).map(sure);
}

/** Nothing shows a second reopening while the list of events lags, so an adoption then makes a card with no issue. */
function blindAdoptersOf({ cards, timeline }, card) {
  const number = pullsOf(card).at(-1);
  if (number === undefined) return [];
  const repeats = timeline.events([number], "reopened").slice(1);
  const isBlind = (adopter) => {
    const madeAt = Date.parse(adopter.events[0].at);
    return repeats.some(({ at }) => at <= madeAt && madeAt <= at + LONGEST_LAG + SECOND);
  };
  const isAdopter = (each) => each.kind === "change" && each.issue === null && pullsOf(each).includes(number);
  return cards.filter((each) => each.id > card.id && isAdopter(each) && isBlind(each));
}

function startsStand(end) {
  const { repo, timeline } = end;
  const endingsOf = (cards) => cards.flatMap((card) => timeline.endingsOf(card));
  for (const { number } of repo.issues) {
    const cards = end.cards.filter((card) => issueOf(end, card) === number);
    const endings = cards.length > 0 ? timeline.endingsOf(cards[0]) : timeline.cancelsOn(number);
    startStands(end, `${repo.name}#${number}`, { starts: timeline.startsOn(number), endings, cards });
  }
  for (const pull of repo.pulls) {
    const { number } = pull;
    const starts = timeline.adoptionsOf(number);
    const cards = end.cards.filter((card) => card.kind === "change" && pullsOf(card).includes(number));
    // The card of the issue that it closes is meant, unless that has a pull request open.
    const isMeant = (card) =>
      issueOf(end, card) === issueClosedBy(pull) && starts.some((start) => !openPullAt(timeline, card, start));
    const endings = [...endingsOf([...cards, ...end.cards.filter(isMeant)]), ...timeline.said([number], "cancel")];
    startStands(end, `${repo.name}#${number}`, { starts, endings: [...new Set(endings)], cards });
  }
  for (const card of end.cards) {
    const [starts, cards] = [reopeningsOf(end, card), [...timeline.siblingsOf(card), ...blindAdoptersOf(end, card)]];
    startStands(end, `The work of K${card.id}`, { starts, endings: timeline.endingsOf(card), cards });
  }
}

function departureIsHeard(end, card) {
  const { record, departed, timeline, watcher } = end;
  const issue = issueOf(end, card);
  const saidSo = watcher.history(card.id).some(({ hold }) => hold?.reason === "issue_gone");
  if (!departed.has(issue)) {
    if (saidSo || card.issue !== issue) record.broken(6, `K${card.id} has lost #${issue}, which is still there.`);
    return;
  }
  if (isFinished(card)) return;
  record.count("cards whose issue has gone");
  // A closed pull request's hold comes on top of any other, and an archived card shows none.
  const mayBeHidden = timeline.events(pullsOf(card), "closed").length > 0 || timeline.endingsOf(card).length > 0;
  if (card.issue !== null) record.broken(3, `K${card.id} still has #${issue}, which has gone.`);
  else if (!saidSo && !mayBeHidden) record.broken(3, `K${card.id} never said that #${issue} has gone.`);
}

/** The numbers overlap, so a card that takes another repository's for its own speaks in the wrong place. */
function staysAtHome({ record, repo, cards, said }) {
  for (const { number, body } of said) {
    const id = Number(/\(K(\d+), \w+\)/.exec(body)?.[1]);
    if (id && !cards.some((card) => card.id === id)) record.broken(6, `K${id} has spoken on ${repo.name}#${number}.`);
  }
}

export function livesAreAsAsked(end) {
  startsStand(end);
  staysAtHome(end);
  for (const card of end.cards) for (const check of [cancelStands, departureIsHeard]) check(end, card);
}
