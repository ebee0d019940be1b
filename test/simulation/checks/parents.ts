/** A card waits for its parents exactly while they are not done (promises 3 and 6). */

/** What its parents' lanes call for, in a card that waits for its author. */
function due(lanes, standsOnAll) {
  if (lanes.includes("archived")) return "blocked";
  if (standsOnAll) return "ready";
  return lanes.every((lane) => lane === "done") ? "ready" : "todo";
}

/** Whether the parent's work is on the branch of the card `below`: it is that card, or was merged into it. */
function isIn(watcher, below, parent) {
  if (parent === below) return true;
  const { pull_request_state: state, stacked_on: next, branch } = watcher.card(parent);
  // Another card may have adopted that branch.
  if (below !== null && watcher.card(parent).lane === "archived" && watcher.card(below).branch === branch) return true;
  return state === "merged" && next !== null && isIn(watcher, below, next);
}

/** Judges the cards after each commit. One in any other lane goes on, and meets its parents when it returns. */
export function parentsAreHeeded({ record, watcher }) {
  for (const { id, lane, hold, parents, stacked_on: below, pull_request_state: state } of watcher.cards) {
    if (lane !== "todo" && lane !== "ready" && hold?.reason !== "parent_archived") continue;
    const lanes = parents.map((parent) => watcher.card(parent).lane);
    const unfinished = parents.filter((_, at) => lanes[at] !== "done");
    const awaited = unfinished.map((parent) => `K${parent}`);
    const standsOnAll = state !== "merged" && unfinished.every((parent) => isIn(watcher, below, parent));
    if (lane !== due(lanes, standsOnAll)) record.broken(3, `K${id} is in ${lane}, and its parents are in [${lanes}].`);
    if (hold?.reason !== "waiting_for_parents") continue;
    const named = hold.detail.match(/K\d+/g) ?? [];
    if (`${named.sort()}` !== `${awaited.sort()}`)
      record.broken(6, `K${id} waits for ${awaited}, and says: ${hold.detail}`);
  }
}

export function countChildren({ record, cards, watcher }) {
  for (const { id, events } of cards) {
    if (events.some(({ kind }) => kind === "promoted")) record.count("children: freed");
    if (watcher.history(id).some(({ hold }) => hold?.reason === "parent_archived")) record.count("children: orphaned");
  }
}
