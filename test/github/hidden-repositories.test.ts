import { expect, test } from "vitest";
import { Board } from "../../src/core/board/board.js";
import { person } from "../../src/core/model/actors.js";
import { jobsWorld, step } from "./jobs.js";

/** A plan whose second step is in a repository that `writer` cannot read. */
async function withHiddenStep() {
  const story = await jobsWorld();
  const { world, repo, proposed } = story;
  world.github.createRepository("acme/secret", { roles: { maintainer: "admin" } });
  await world.restart();
  await proposed([step("a"), { ...step("b"), repo: "Acme/Secret" }, step("c", "b")]);
  const writer = new Board(world.context, { actor: person("teammate"), rights: new Map([[repo.id, "write"]]) });
  return { ...story, writer };
}

const REFUSAL = /^Step 2 is in a repository that you cannot write to\. Someone who can must accept the plan\.$/;

test("the refusal of a plan names the step, and not its repository", async () => {
  const { world, writer } = await withHiddenStep();
  expect(() => writer.acceptTask(1)).toThrow(REFUSAL);
  expect([world.cards.length, JSON.stringify(writer.getCard(1))]).toEqual([1, expect.not.stringMatching(/secret/i)]);
});

test("nor the account of one that is no longer served", async () => {
  const { world, writer } = await withHiddenStep();
  world.context.config.owners = ["globex"];
  expect(() => writer.acceptTask(1)).toThrow(
    /^Step 2 is in an account that the board does not serve\.(?!.*(acme|globex))/i,
  );
});

test("no view of an accepted plan or its steps names the hidden step, whatever becomes of it", async () => {
  const { world, writer, say } = await withHiddenStep();
  await say(1, "/kanban accept");
  const seen = () => JSON.stringify([writer.listCards(), ...[1, 2, 4].map((id) => writer.getCard(id))]);
  const hidden = /secret|\bK3\b|"(parent|card)":3\b/i;
  expect([world.card(3).repo, seen()]).toEqual(["acme/secret", expect.not.stringMatching(hidden)]);
  world.board.archiveTask(3);
  expect(seen()).not.toMatch(hidden);
  world.board.archiveTask(1);
  expect(seen()).not.toMatch(hidden);
});

test("no refusal or outcome names a parent that its viewer cannot read", async () => {
  const { world, writer, say } = await withHiddenStep();
  await say(1, "/kanban accept");
  expect(() => writer.unblockTask(4)).toThrow("It waits for (a card that you cannot read) to be done.");
  world.board.archiveTask(3);
  expect(() => writer.unblockTask(4)).toThrow(/^K4 waits for \(a card that you cannot read\), which was archived/);
  expect(() => writer.apply(4, { name: "retry" })).toThrow(
    expect.objectContaining({ message: expect.not.stringContaining("K3") }),
  );
  expect(writer.apply(4, { name: "route", feedback: "Go on." }).message).toContain(
    "its parent (a card that you cannot read) is archived",
  );
  expect(() => world.board.unblockTask(4)).toThrow("waits for K3");
});
