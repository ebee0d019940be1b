import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { GIT_ENV } from "../../src/fake-github/git/bare.js";
import { jobsWorld, step } from "./jobs.js";

export const [PLAN, A, B, C] = [1, 2, 3, 4];

export const THREE = { depth: 3, changes: [{ "a.txt": "a\n" }, { "b.txt": "b\n" }, { "c.txt": "c\n" }] };

/** Steps that each stand on the one before. As many as there are `changes` have their pull requests. */
export async function stack({
  depth = 2,
  changes = [{ "a.txt": "a\n" }, { "b.txt": "b\n" }],
  before,
  ...options
} = {}) {
  const story = await jobsWorld({ ...options, defaults: { stack: true, ...options.defaults } });
  const { world, repo, pullOf } = story;
  await before?.(story);
  const keys = [..."abcde"].slice(0, depth);
  await story.planned(keys.map((key, at) => step(key, ...keys.slice(Math.max(0, at - 1), at))));
  for (const [at, files] of changes.entries()) {
    await story.write(A + at, files);
    if (options.defaults?.reviewer) await world.approve(A + at);
  }
  const env = { ...GIT_ENV, GIT_DIR: repo.site.git.directory(repo.id) };
  const git = (...args) => execFileSync("git", args, { env, encoding: "utf8" }).split("\n").filter(Boolean);
  return {
    ...story,
    git,
    /** A person clones the card's branch. The result runs a script there, and pushes. */
    checkOut(id) {
      const [cwd, { head }] = [mkdtempSync(join(world.home, "clone-")), pullOf(id)];
      const person = { GIT_AUTHOR_NAME: "teammate", GIT_COMMITTER_NAME: "teammate", EMAIL: "teammate@example.invalid" };
      const run = (script) =>
        execFileSync("sh", ["-ec", script], { cwd, env: { ...GIT_ENV, ...person }, stdio: "pipe" });
      run(`git clone -qb ${head} ${env.GIT_DIR} .`);
      return (script) => {
        run(`git fetch -q; ${script}; git push -qf origin HEAD`);
        repo.refsMoved("teammate");
      };
    },
    /** Who wrote each commit that the card's pull request shows, oldest first. */
    authors: (id) => git("log", "--reverse", "--format=%an", `${pullOf(id).base}..${pullOf(id).head}`),
    /** Whether any commit of the card's branch has touched the file. */
    everHad: (id, path) => git("log", "--full-history", "--format=%H", pullOf(id).head, "--", path).length > 0,
    runsOf: (id, role) => world.card(id).runs.filter((run) => run.role === role).length,
    /** A person leaves the card's branch with one commit, which has only these files. */
    forcePush: (id, files) => repo.push("teammate", pullOf(id).head, files, { force: true, from: pullOf(id).base }),
  };
}

/** The branch of each. */
export const forcePushes = (repo) =>
  repo.activity
    .filter(
      ({ before, after }) =>
        ![before, after].includes("0".repeat(40)) && repo.site.git.mergeBase(repo.id, before, after) !== before,
    )
    .map(({ ref }) => ref.replace("refs/heads/", ""));
