/** Promise 7, for pauses, stops and authors: the last word stands, in whatever order GitHub tells it. */

import { tagsIn, WRITERS } from "../record.js";
import { isFinished } from "../watcher.js";
import { issueAt } from "./github.js";
import { meaningOf } from "./meaning.js";
import { describeWords, eventAt, precedes, pullsOf, secondOf, Timeline } from "./timeline.js";

const STOPPING = ["pause", "block", "schedule"];
const FREEING = ["resume", "unblock", "retry", "steer", "route", "feedback"];
const STOPPED_LANES = ["blocked", "triage", "scheduled"];

const winsTie = (one, other) =>
  secondOf(one) === secondOf(other) &&
  one.surface !== other.surface &&
  // A call to the board is answered at once, and so follows whatever of that second the board has heard.
  other.surface !== "board" &&
  STOPPING.includes(one.name) &&
  FREEING.includes(other.name);

const overrules = (one, other) => precedes(other, one) || winsTie(one, other);

/** The words that may be the last. `first` is how the card began, which any sure word overrules. */
function standing(words, first) {
  const sure = words.filter(({ isSure }) => isSure);
  const left = words.filter((word) => !sure.some((other) => overrules(other, word)));
  return sure.length === 0 ? [first, ...left] : left;
}

function judge({ record }, card, family, { words, first, agrees, state }) {
  const last = standing(words, first);
  const sure = words.filter(({ isSure }) => isSure);
  // Four words in one second can each lose to another.
  if (last.length === 0) return;
  if (last.length === 1 && sure.length > 1) {
    record.count(`last words: ${family}`);
    if (new Set(sure.map(({ number }) => number)).size > 1) record.count("last words: from several places");
    if (sure.some((word) => word !== last[0] && secondOf(word) === secondOf(last[0])))
      record.count("last words: within one second");
  }
  if (!last.some(agrees)) record.broken(7, `K${card.id} ${state}, after: ${describeWords(words)}.`);
}

/** Each version of each post, of which only feedback that is never taken back surely frees the card. */
function feedbackTo(timeline, card) {
  const { scene } = timeline;
  const places = timeline.placesOf(card);
  const isHere = (post) => WRITERS.includes(post.by) && places.includes(post.number);
  return scene.posts.filter(isHere).flatMap((post) => {
    const { meant, card: id } = meaningOf(timeline, post) ?? {};
    const isSetAside = scene.world.screens || scene.record.runs.some(({ setAside }) => setAside.includes(post.tag));
    const stays = !post.withdrawn && post.versions.length === 1 && (post.isDirected || !isSetAside);
    const isSure = meant === "feedback" && id === card.id && stays;
    return post.versions.map((word) => ({ ...word, name: "feedback", argument: word.tag, isSure }));
  });
}

/** A `/kanban revise` on an accepted plan is feedback for each of its steps. */
function revisionsOfPlan(timeline, card) {
  const plan = timeline.cards.find(({ id }) => id === card.step_of);
  const places = plan ? timeline.issuesOf(plan) : [];
  return timeline.scene.posts
    .filter(({ kind, by, number }) => kind === "revise" && WRITERS.includes(by) && places.includes(number))
    .flatMap(({ versions }) => versions.map((word) => ({ ...word, name: "feedback", argument: word.tag })));
}

function stopWordsTo(timeline, card) {
  const { scene } = timeline;
  const pulls = pullsOf(card);
  const edits = timeline.issuesOf(card).flatMap((number) => {
    const all = issueAt(scene, number).edits ?? [];
    // Someone else's edit becomes the task when a writer puts the label on again.
    const labels = timeline
      .startsOn(number)
      .filter((start) => all.some(({ at }) => !precedes(start, eventAt("edit", at))));
    return [
      ...all.map(({ at }) => eventAt("feedback", at, { number, argument: "(the task)" })),
      ...labels.flatMap((start) =>
        start.name === "labeled" ? { ...start, name: "feedback", argument: "(the task)", isSure: false } : [],
      ),
    ];
  });
  // A card that is merged below, comes back from the archive, or has its pull request reopened by a writer, starts afresh.
  const reopenings = timeline.events(pulls, "reopened").filter(({ by }) => WRITERS.includes(by));
  const renewals = [...timeline.endingsOf(card), ...timeline.said(pulls, "adopt", "review"), ...reopenings];
  const freeing = [...timeline.wordsTo(card, "unblock", "retry", "steer", "route"), ...feedbackTo(timeline, card)];
  // Nothing frees a card for its author while a parent is archived, and some cards have no author to steer.
  const parents = scene.watcher.history(card.id).flatMap((view) => view.parents);
  const isOrphan = parents.some((id) => scene.watcher.history(id).some(({ lane }) => lane === "archived"));
  const hasAuthor = card.kind !== "review" && !card.plan?.accepted_by && timeline.events(pulls, "merged").length === 0;
  const canFree = ({ name }) => !isOrphan && (hasAuthor || name !== "steer");
  return [
    ...timeline.wordsTo(card, "block", "schedule"),
    ...freeing.map((word) => ({ ...word, isSure: word.isSure && canFree(word) })),
    ...[...edits, ...renewals, ...revisionsOfPlan(timeline, card)].map((word) => ({ ...word, isSure: false })),
  ];
}

/** The person's or operator's block whose reason the card gives. */
const blockShown = ({ hold }, words) =>
  words.find(({ name, tag }) => name === "block" && tagsIn(hold?.detail ?? "").includes(tag));

function stopStands(timeline, card) {
  const words = stopWordsTo(timeline, card);
  const shown = blockShown(card, words);
  // One of the board's own reasons may have come on top of a block.
  // Nothing tells which of two stops in one second came last, so the card may show either.
  const isTied = (word) =>
    STOPPING.includes(word.name) && secondOf(word) === secondOf(shown) && word.surface !== shown.surface;
  const agrees = (word) =>
    shown ? word === shown || isTied(word) : word.name !== "block" || STOPPED_LANES.includes(card.lane);
  const state = `rests in ${card.lane}${shown ? ` for ${shown.tag}` : ""}`;
  judge(timeline.scene, card, "stop", { words, first: {}, agrees, state });
}

export function lastWordStands(end) {
  const { timeline, watcher } = end;
  for (const card of end.cards.filter(({ lane }) => lane !== "done")) {
    judge(end, card, "pause", {
      words: timeline.wordsTo(card, "pause", "resume"),
      first: { name: "resume" },
      agrees: ({ name }) => card.paused === (name === "pause"),
      state: card.paused ? "is paused" : "is not paused",
    });
    judge(end, card, "assign", {
      words: timeline.wordsTo(card, "assign"),
      // A step starts with its plan's author.
      first: { argument: card.step_of ? watcher.history(card.id)[0].author : "writer" },
      agrees: ({ argument }) => card.author === argument,
      state: `has the author ${card.author}`,
    });
    if (!isFinished(card)) stopStands(timeline, card);
  }
}

/** Judges each change, faults or none: a card leaves a block or a schedule only for a word that is not older. */
export function onlyLaterWordsFree(scene, card) {
  const before = scene.watcher.history(card.id).at(-2);
  if (!before?.hold || !STOPPED_LANES.includes(before.lane) || STOPPED_LANES.includes(card.lane)) return;
  if (isFinished(card) || card.pull_request_state === "merged") return;
  const timeline = new Timeline(scene);
  const words = stopWordsTo(timeline, card);
  const isAhead = before.lane === "scheduled" && scene.world.time.now() < Date.parse(before.hold.until);
  const stop = isAhead
    ? words.findLast(({ name, changed }) => name === "schedule" && changed)
    : blockShown(before, words);
  if (!stop) return;
  scene.record.count(`last words: freed from a ${stop.name}`);
  if (words.some((word) => !STOPPING.includes(word.name) && !overrules(stop, word))) return;
  scene.record.broken(7, `K${card.id} leaves its ${stop.name} for ${card.lane}, after: ${describeWords(words)}.`);
}
