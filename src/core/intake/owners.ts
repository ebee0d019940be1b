/** What follows when an account comes to be served, or ceases to be. */

import { apply } from "../door/apply.js";
import { finishRun } from "../door/run-reports.js";
import { CLOCK } from "../model/actors.js";
import type { Context } from "../ports/context.js";
import { QUEUES } from "../ports/queue.js";
import { loadCard } from "../rules/cards/lookups.js";
import { isTurnedAway, ownerOf, turnsAway } from "../rules/repos/owners.js";

/** A run that is under way may end, and its work then waits. One that no job has claimed has nothing to lose. */
function withdrawJobs(context: Context): void {
  for (const { id, runner, job, cardId } of context.store.runs.inState("running")) {
    if (runner === "actions" && !job?.holder && isTurnedAway(context, loadCard(context, cardId).repoId))
      finishRun(context, id, { kind: "interrupted", error: "The board ceased to serve the repository's owner." });
  }
}

export function followOwners(context: Context): void {
  const { store, clock } = context;
  store.transaction(() => {
    withdrawJobs(context);
    const unserved = store.repos.all().filter((repo) => turnsAway(context, ownerOf(repo)));
    const held = unserved.flatMap(({ id }) => store.cards.unfinishedIn(id).map((card) => card.id));
    // Whether a card needs a person is stored with it.
    for (const id of new Set([...held, ...store.cards.idsInColumn("held")]))
      apply(context, CLOCK, id, { name: "recheck" });
    for (const reason of ["owner_not_served", "owner_unknown"] as const) store.notes.wakeHeld(clock.now(), reason);
    for (const name of QUEUES) store[name].unpark();
  });
}
