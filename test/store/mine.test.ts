import { expect, test } from "vitest";
import { REPO, testBoard } from "../support/board.js";

const mine = (t, login) => t.store.overview.firstIds("ready", { readable: null, terms: [], mine: login }, 99).sort();

test("Mine has the cards of an issue's writer and of its labeller, with their steps, whatever the login's case", () => {
  const t = testBoard();
  t.store.repos.put({ ...REPO, id: 2, fullName: "acme/gadgets" });
  t.store.openers.put({ repoId: REPO.id, number: 7, login: "Ann" });
  const plan = t.create({ issue: 7, requestedBy: "bob", plan: true });
  const step = t.create({ planId: plan, requestedBy: "cy", plan: true });
  const stepOfStep = t.create({ planId: step, requestedBy: "di" });
  t.create({ issue: 7, repo: "acme/gadgets" });
  t.create({ planId: t.create({ issue: 8, plan: true }) });
  for (const login of ["aNN", "BOB"]) expect(mine(t, login)).toEqual([plan, step, stepOfStep]);
  expect([mine(t, "cy"), mine(t, "di"), mine(t, "ed")]).toEqual([[step, stepOfStep], [stepOfStep], []]);
});
