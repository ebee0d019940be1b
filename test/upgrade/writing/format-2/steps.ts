/** Steps for what format 2 added. Time moves between a person's acts, as GitHub dates them by the second. */

import { SECOND } from "../../../support/clock.js";
import { createWorld } from "../../../support/world.js";
import { author, fileOf, wording } from "../steps.js";

export const QUESTION = { blocked: { kind: "needs_input", reason: "Which colour?" } };

/** A world with no reviewer, unless `defaults` names one. */
export const roomyWorld = (defaults, config) =>
  createWorld({
    config: { concurrency: 20, limits: { open_prs_per_repo: 50 }, ...config },
    defaults: { reviewer: null, ...defaults },
  });

export async function act(world, deed) {
  await world.advance(2 * SECOND);
  const result = await deed(world.repo);
  await world.advance(2 * SECOND);
  return result;
}

export const say = (world, number, body, by = "maintainer") => act(world, (repo) => repo.comment(by, number, body));

export const idOf = (world, title) => world.cards.findLast((card) => card.title === title).id;

export const pullOf = (world, title) => world.repo.pull(world.card(idOf(world, title)).pull_request.number);

const write = (world, title) => author(world, idOf(world, title), wording(title).files);

/** A card whose agent has a question, so that it rests with no pull request. */
export async function asking(world, title, by) {
  const made = await world.labelled({ title, by });
  await author(world, made.id, {}, QUESTION);
  return made;
}

/** A pull request that is not the App's. */
export function othersPull(world, title, by = "teammate") {
  const head = title.replaceAll(" ", "-");
  return act(world, (repo) => {
    repo.push(by, head, { [fileOf(title)]: "one\ntwo\n" });
    return repo.openPull(by, { title, body: "Made by hand.", head });
  });
}

/** Each step comes after the one before. Returns the number of the plan's issue. */
export async function proposed(world, title, steps) {
  const { number } = world.repo.openIssue("maintainer", { title, body: "All of it." });
  await say(world, number, "/kanban plan");
  const plan = steps.map((step, at) => ({
    key: `s${at}`,
    title: step,
    body: `Write ${fileOf(step)}.`,
    after: at === 0 ? [] : [`s${at - 1}`],
  }));
  await (await world.nextRun("planner", idOf(world, title))).finish({ result: { summary: "In parts.", plan } });
  return number;
}

/** An accepted plan whose steps all have their pull requests. */
export async function carriedOut(world, title, steps) {
  await say(world, await proposed(world, title, steps), "/kanban accept");
  for (const step of steps) await write(world, step);
}
