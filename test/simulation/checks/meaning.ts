/** What a writer's post was for, by what GitHub shows of the time at which it was said. */

import { WRITERS } from "../record.js";
import { precedes, pullsOf, secondOf } from "./timeline.js";

/** The number of the pull request that the card had open then, false if it had none, and null if that is in doubt. */
export function openPullAt(timeline, card, word) {
  const states = pullsOf(card).map((number) => {
    const isOpen = timeline.isOpen(number, word);
    if (isOpen === false || precedes(word, timeline.tenureOf(card, number).may)) return false;
    const isAfterItsStart = secondOf(word) > secondOf(timeline.tenureOf(card, number).sure);
    return isOpen && isAfterItsStart && timeline.holds(card, { ...word, number }) ? number : null;
  });
  return states.find(Boolean) ?? (states.includes(null) ? null : false);
}

function meaningOfVersion(timeline, card, post, word) {
  if (!timeline.hears(card, word) || timeline.isOpen(word.number, word) !== true) return null;
  // No agent of these acts on what is said.
  const accepts = card.plan?.accepted_by ? timeline.wordsTo(card, "accept") : [];
  if (card.kind === "review" || accepts.some((accept) => !precedes(word, accept))) return null;
  if (post.calls || post.kind === "revise" || pullsOf(card).includes(word.number)) return { meant: "feedback" };
  const pull = openPullAt(timeline, card, word);
  return pull ? { meant: "context", pull } : { meant: pull === null ? "either" : "feedback" };
}

/** `{ card, meant }`, which is "feedback", "context" beside the open `pull`, or "either". Null if it is for no card. */
export function meaningOf(timeline, post) {
  if (post.kind === "manual") return { card: post.card, meant: "feedback" };
  if (!WRITERS.includes(post.by)) return null;
  for (const card of timeline.cards.filter((each) => timeline.placesOf(each).includes(post.number))) {
    const [first, ...edits] = post.versions.map((word) => meaningOfVersion(timeline, card, post, word));
    // An edit asks again only while the place is what it was for that card.
    if (first && edits.every((edit) => edit?.meant === first.meant && edit.pull === first.pull))
      return { card: card.id, ...first };
  }
  return null;
}
