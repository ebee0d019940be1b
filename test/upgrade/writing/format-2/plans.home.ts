import { test } from "vitest";
import { MINUTE } from "../../../support/clock.js";
import { freeze } from "../freeze.js";
import { reconcile } from "../steps.js";
import { act, carriedOut, proposed, pullOf, roomyWorld } from "./steps.js";

test("plans", async () => {
  const world = await roomyWorld({ stack: true });
  world.expectsTrouble = true;
  const merge = (title) => act(world, (repo) => repo.merge("maintainer", pullOf(world, title).number));

  await proposed(world, "proposed", ["first", "second"]);
  await carriedOut(world, "stack", ["lower", "upper"]);

  await carriedOut(world, "stuck stack", ["merged", "not moved"]);
  world.github.fault = ({ method, path }) => method === "PATCH" && /pulls\/\d+$/.test(path) && { status: 422 };
  await merge("merged");
  await world.advance(MINUTE);
  world.github.fault = undefined;

  await carriedOut(world, "late stack", ["merged first", "merged aside"]);
  await act(world, (repo) => {
    for (const title of ["merged first", "merged aside"]) repo.merge("maintainer", pullOf(world, title).number);
  });

  await reconcile(world);
  freeze("plans", world);
});
