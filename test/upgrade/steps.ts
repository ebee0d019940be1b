/** What the stories do with a restored world. */

import { expect } from "vitest";
import { BOT } from "../support/world.js";

/** The card that was frozen with this title. `now()` is its view at present. */
export function named(world, title) {
  const { id, issue, pull_request } = world.frozen.cards.find((card) => card.title === title);
  const pull = pull_request && world.repo.pull(pull_request.number);
  return { id, issue, pull, now: () => world.card(id) };
}

/** Ends the author's run with a reply to each item, and returns the run. */
export async function author(world, { id }, files = {}, result = {}) {
  const run = await world.nextRun("author", id);
  await run.finish({ files, result: { summary: "Went on.", replies: run.replies("fixed"), ...result } });
  return run;
}

/** From review or acceptance to done, as the reviewer and a maintainer would take it. */
export async function finish(world, { id, now }) {
  if (now().lane === "review") await world.approve(id);
  expect(now().lane).toBe("acceptance");
  if (now().pull_request) world.repo.merge("maintainer", now().pull_request.number);
  else world.board.completeTask(id);
  await world.rest();
  expect(now().lane).toBe("done");
}

export const bodies = (items) => items.map(({ body }) => body);

/** The App's check runs on a commit, oldest first. */
export const ownChecks = ({ repo }, sha) => repo.checkRuns.filter((run) => run.name === "kanbounce" && run.sha === sha);

export const statusComments = ({ repo }, number) =>
  repo.comments.filter((each) => each.author === BOT && each.number === number && /kanbounce:status/.test(each.body));
