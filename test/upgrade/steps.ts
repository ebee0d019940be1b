/** What the stories do with a restored world. */

import { join } from "node:path";
import { expect } from "vitest";
import { Board } from "../../src/core/board/board.js";
import { openStore } from "../../src/store/sqlite.js";
import { SECOND } from "../support/clock.js";
import { BOT } from "../support/world.js";
import { lastingPart } from "./fixture.js";

/** The card that was frozen with this title, or a later one of several. `now()` is its view at present. */
export function named(world, title, place = 0) {
  const { id, issue, pull_request } = world.frozen.cards.filter((card) => card.title === title)[place];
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

/** Time moves first, since GitHub dates by the second, and within one the word that stops a card wins. */
export async function later(world, deed) {
  await world.advance(2 * SECOND);
  await deed(world.repo);
  await world.rest();
}

export const say = (world, number, body) => later(world, (repo) => repo.comment("maintainer", number, body));

/** A person's comment, by its words. */
export const commentId = ({ repo }, words) => repo.comments.find(({ body }) => body === words).id;

export const containing = (...parts) => parts.map((part) => expect.stringContaining(part));

export const bodies = (items) => items.map(({ body }) => body);

/** The App's check runs on a commit, oldest first. */
export const ownChecks = ({ repo }, sha) => repo.checkRuns.filter((run) => run.name === "kanbounce" && run.sha === sha);

export const statusComments = ({ repo }, number) =>
  repo.comments.filter((each) => each.author === BOT && each.number === number && /kanbounce:status/.test(each.body));

/** With no dispatcher and no GitHub, so that nothing has moved yet. */
export function storedCards({ home, context }) {
  const store = openStore(join(home, "board.db"));
  const board = new Board({ ...context, store });
  const cards = board.listCards().cards.map(({ id }) => lastingPart(board.getCard(id)));
  store.close();
  return cards;
}
