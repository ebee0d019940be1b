import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { diffReader } from "../../src/server/diff-reader.js";
import { openCli } from "../cli/world.js";
import { jobsWorld } from "../github/jobs.js";
import { tempFolder } from "../support/board.js";

export const KEY = "a-key-that-only-the-server-knows";

export const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args], { cwd, stdio: "pipe" })
    .toString()
    .trim();

/** The API and the CLI over a world. Each diff is read anew, as it would be once the cache has let it go. */
export async function diffWorld({ env = {}, ...options } = {}) {
  const story = await jobsWorld(options);
  const { context, board, app, runner } = story.world;
  const reader = () => diffReader(context, { required: () => app }, runner.mirrors, { env, secrets: [KEY] });
  const diffs = { ...reader(), read: (...args) => reader().read(...args) };
  const cli = await openCli({ context, board, diffs });
  async function diff(query = "", id = 1) {
    const { status, body } = await cli.get(`/cards/${id}/diff?${query}`);
    expect([status, body.detail, cli.logged]).toEqual([200, undefined, []]);
    return body;
  }
  const paths = async (...args) => (await diff(...args)).files.map(({ path }) => path);
  const rework = async (feedback = "More.") => {
    await cli.post("/cards/1/route", { feedback });
    return story.world.nextRun("author", 1);
  };
  return { ...story, cli, diffs, diff, paths, rework };
}

export async function localCard(world, files) {
  const path = tempFolder();
  git(path, "init", "-b", "main");
  for (const [name, text] of Object.entries(files)) writeFileSync(join(path, name), text);
  git(path, "add", "-A");
  git(path, "commit", "-m", "First");
  world.board.createTask({ title: "Tidy", workspacePath: path });
  return { path, author: await world.nextRun("author") };
}

export async function finishLocal(world, author, files) {
  await author.finish({ files });
  await world.until(() => world.card().lane !== "running");
  expect(world.card().lane).toBe("acceptance");
}
