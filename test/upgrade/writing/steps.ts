/** Steps that several homes are written with. Each card is known by its title. */

import { SECOND } from "../../support/clock.js";
import { WIDGET } from "../../support/world.js";

/** A file of its own, so that no two pull requests conflict. */
export const fileOf = (title) => `${title.replaceAll(" ", "-")}.txt`;

export const wording = (title) => ({ title, files: { [fileOf(title)]: WIDGET } });

export const scratch = (world, title, more) => world.board.createTask({ title, workspace: "scratch", ...more }).id;

export async function author(world, id, files, result) {
  const run = await world.nextRun("author", id);
  await run.finish({ files, result: { summary: "Worked on it.", replies: run.replies("fixed"), ...result } });
}

export async function requestChanges(world, id, body) {
  const findings = [{ path: fileOf(world.card(id).title), line: 2, body }];
  await (await world.nextRun("reviewer", id)).finish({ result: { verdict: "request_changes", findings } });
}

/** Reads GitHub as the timer would, so that the home has its place in each list. */
export async function reconcile(world) {
  await world.advance(2 * SECOND);
  world.app.reconcile();
  await world.advance(30 * SECOND);
}

/** The worker never gets to the entries that fit, as if the server had stopped first. */
export function stall(queue, fits) {
  const due = queue.due.bind(queue);
  queue.due = (now, limit) =>
    due(now, 999)
      .filter(({ payload }) => !fits(payload))
      .slice(0, limit);
}

/** GitHub takes the next such POST, and its answer is lost. Time stands still, so there is no second try. */
export function loseAnswer({ github }, ending) {
  github.fault = ({ method, path }) => {
    if (method !== "POST" || !path.endsWith(ending)) return undefined;
    github.fault = undefined;
    return { status: 502, after: true };
  };
}
