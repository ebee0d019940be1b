/** Stacks hold, whatever people rework, take out, pause and merge, in whichever order and by whichever method. */

import fc from "fast-check";
import { expect, test } from "vitest";
import { MINUTE } from "../support/clock.js";
import { A, stack } from "./stack.js";

const RUNS = 12;
const SECRET = "customers.csv";

const act = fc.record({
  kind: fc.constantFrom("rework", "push", "leak", "pause", "resume", "merge", "merge", "merge the lowest"),
  pick: fc.nat(19),
  method: fc.constantFrom("merge", "squash", "rebase"),
  deletes: fc.constantFrom(null, { retarget: true }, { retarget: false }),
});

/** Each change adds one line to its step's file, so one that came twice, or not at all, would show. */
class Play {
  /** The line of each change so far. */
  lines = [];

  constructor(story, ids) {
    Object.assign(this, story, { ids });
    this.lines = ids.map((id) => `${id}.0`);
  }

  get open() {
    return this.ids.filter((id) => this.pullOf(id).merge === null);
  }

  /** Adds to the file of that card, which `read` reads. */
  change(id, read) {
    const line = `${id}.${this.lines.length}`;
    this.lines.push(line);
    return { [`${id}.txt`]: `${read(`${id}.txt`)}${line}\n` };
  }

  /** Reviewers approve. No change touches another step's file, so no author is ever needed for a conflict. */
  async settle() {
    do {
      while (this.world.waitingRuns.length > 0) {
        const run = await this.world.nextRun(this.world.waitingRuns[0]);
        const { role, card } = run.brief;
        expect(run.feedback.map(({ kind }) => kind)).not.toContain("conflict");
        const files = role === "author" ? this.change(card.id, run.read) : {};
        await run.finish({ files, result: { verdict: "approve", replies: run.replies("fixed") } });
      }
      // The App paces its own posts by the minute.
      await this.world.advance(MINUTE);
    } while (this.world.waitingRuns.length > 0);
  }

  async resumeAll() {
    for (const id of this.open) if (this.world.card(id).paused) this.world.board.resumeTask(id);
    await this.settle();
  }

  /** A file is pushed, reaches the cards above, and is then taken out by force. */
  async leak(id) {
    const { repo } = this;
    repo.push("teammate", this.pullOf(id).head, { [SECRET]: "Ada\n" });
    await this.settle();
    const { head } = this.pullOf(id);
    repo.site.git.setRef(repo.id, `refs/heads/${head}`, this.git("rev-parse", `${head}~`)[0]);
    repo.refsMoved("teammate");
  }

  async mergeOne(id, { method, deletes }) {
    // Whoever merges a pull request that the board was told to leave alone gets what it shows.
    const isStale = () =>
      this.shown(id).some((path) => !this.open.includes(Number.parseInt(path, 10))) || this.pullOf(id).state !== "open";
    if (this.world.card(id).paused || isStale()) await this.resumeAll();
    const { number, head } = this.pullOf(id);
    this.repo.merge("maintainer", number, { method });
    if (deletes) this.repo.deleteBranch("maintainer", head, deletes);
  }

  async play({ kind, pick, ...how }) {
    const { world, repo, open } = this;
    const id = kind === "merge the lowest" ? open[0] : open[pick % open.length];
    const { head, state } = this.pullOf(id);
    if (kind.startsWith("merge")) await this.mergeOne(id, how);
    else if (kind === "pause") world.board.pauseTask(id);
    else if (kind === "resume") world.board.resumeTask(id);
    else if (kind === "rework") world.board.routeFeedback(id, { feedback: `More, ${this.lines.length}.` });
    else if (state !== "open") return;
    else if (kind === "leak") await this.leak(id);
    else
      repo.push(
        "teammate",
        head,
        this.change(id, (path) => repo.readFile(path, head)),
      );
    await this.settle();
  }
}

test("each step's change lands once, nothing taken out comes back, and reviews keep to the changes", {
  timeout: 900_000,
}, async () => {
  const property = fc.asyncProperty(
    fc.integer({ min: 2, max: 5 }),
    fc.array(act, { minLength: 4, maxLength: 9 }),
    async (depth, acts) => {
      const ids = Array.from({ length: depth }, (_, at) => A + at);
      const changes = ids.map((id) => ({ [`${id}.txt`]: `${id}.0\n` }));
      const limits = { open_prs_per_repo: null, runs_per_day: null };
      const story = await stack({ depth, changes, defaults: { reviewer: "critic" }, config: { limits } });
      const { world, repo, git, runsOf, lanes } = story;
      const play = new Play(story, ids);
      for (const each of acts) if (play.open.length > 0) await play.play(each);
      await play.resumeAll();
      while (play.open.length > 0)
        await play.play({ ...acts[play.open.length % acts.length], kind: "merge the lowest" });
      await play.settle();

      const landed = ids.flatMap((id) => repo.readFile(`${id}.txt`).trim().split("\n"));
      expect(landed.toSorted()).toEqual(play.lines.toSorted());
      const added = git("log", "--no-merges", "--format=", "-p", "main").filter((line) => /^\+\d/.test(line));
      expect(added.map((line) => line.slice(1)).toSorted()).toEqual(play.lines.toSorted());
      expect(git("log", "--full-history", "--format=%H", "main", "--", SECRET)).toEqual([]);
      expect([new Set(lanes()), new Set(repo.issues.map(({ state }) => state))]).toEqual([
        new Set(["done"]),
        new Set(["closed"]),
      ]);
      // A leak is two changes, and a merge into the card below is one of that card's.
      const changing = acts.flatMap(({ kind }) => ({ leak: [1, 2], rework: 1, push: 1, merge: 1 })[kind] ?? []);
      expect(ids.reduce((sum, id) => sum + runsOf(id, "reviewer"), 0)).toBeLessThanOrEqual(depth + changing.length);
      await world.stop();
    },
  );
  await fc.assert(property, { seed: 27, numRuns: RUNS, endOnFailure: true });
});
