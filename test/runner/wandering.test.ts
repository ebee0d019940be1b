/** An agent does random things in git, and its runs are cut off at random. More seeds: WANDERING_SEEDS=500. */

import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Dice } from "../simulation/dice.js";
import { world } from "./world.js";

const SEEDS = Array.from({ length: Number(process.env.WANDERING_SEEDS ?? 12) }, (_, at) => at + 1);
const RUNS = 5;

/** None of them deletes a file on purpose, or resets to before the published head. `n` is new for each step. */
const STEPS = {
  commit: (n) => `echo ${n} > f${n}; git add f${n} && git commit -qm f${n} f${n}`,
  clash: (n) => `echo ${n} > a; git commit -qm a${n} a`,
  edit: (n) => `echo ${n} > loose${n}`,
  amend: (n) => `git commit -q --amend --allow-empty -m again${n}`,
  stash: (n) => `echo ${n} > a; git stash -q`,
  pop: () => "git stash pop -q",
  reset: () => "git merge-base --is-ancestor origin/card/1 HEAD~1 && git reset -q --hard HEAD~1",
  "soft reset": () => "git reset -q --soft HEAD~1 && git commit -qm squashed",
  detach: () => "git checkout -q --detach",
  look: () => "git checkout -q HEAD~1",
  base: () => "git checkout -q main",
  back: () => "git checkout -q card/1",
  branch: (n) => `git checkout -qb side${n}`,
  rebase: () => "git rebase -q origin/main",
  merge: () => "git merge -q --no-edit origin/main",
  "merge side": () => "git merge -q --no-edit $(git branch --list 'side*' --format='%(refname)' | tail -1)",
  worktree: (n) => `git worktree add -q --detach tree${n} main`,
};
const WEIGHTS = { ...Object.fromEntries(Object.keys(STEPS).map((name) => [name, 1])), commit: 5, clash: 2, back: 2 };

/** The agent's own account of the files that it has committed on top of the card's branch. */
const ACCOUNT = `tip=card/1
  test -d .git/rebase-merge || ! git merge-base --is-ancestor card/1 HEAD || tip=HEAD
  git ls-tree --name-only $tip | grep '^f' > "$T/committed"`;

test.each(SEEDS)(
  "seed %i: nothing published is undone, nothing committed vanishes, and no marker is pushed",
  async (seed) => {
    const dice = new Dice(`wandering ${seed}`);
    const w = world();
    await w.publish("echo ours > a; echo 0 > f0");
    w.sh("echo theirs > a; echo base > from-base; git add .; git commit -qm base");
    const story = [];
    const account = join(w.root, "committed");
    let [kept, owed, count] = [null, [], 0];

    async function play(steps, ending) {
      // First it shows that it has been given all that the last run had committed.
      const given = owed.map((file) => `test -e ${file} || echo ${file} >> "$T/missing"`);
      const script = [...given, ...steps, ACCOUNT, ending].join("\n");
      story.push([...steps, ending].join(" ;; "));
      rmSync(account, { force: true });
      const outcome = await w.run("", { command: ["sh", "-c", script], kept });
      const told = `${story.join("\n")}\n${JSON.stringify(outcome)}`;
      expect(existsSync(join(w.root, "missing")), told).toBe(false);
      expect(outcome.kind, told).toBe(ending === "exit 0" ? "finished" : "failed");
      owed = readFileSync(account, "utf8").split("\n").filter(Boolean);
      kept = outcome.work ?? kept;
      if (outcome.kind !== "finished" || outcome.faults.length > 0) return false;

      const [head, published] = [w.sh("git rev-parse card/1"), w.files()];
      expect((await w.push(kept)).kind, told).toBe("pushed");
      kept = null;
      expect(w.sh(`git merge-base ${head} card/1`), told).toBe(head);
      expect(w.files(), told).toEqual(expect.arrayContaining([...published, ...owed]));
      expect(
        w.files().filter((file) => file.startsWith("tree")),
        told,
      ).toEqual([]);
      expect(w.sh("git log -p -m card/1"), told).not.toMatch(/^\+(<{7}|>{7})/m);
      return true;
    }

    for (let run = 0; run < RUNS; run++) {
      const steps = Array.from({ length: dice.between(1, 6) }, () => STEPS[dice.weighted(WEIGHTS)](++count));
      await play(steps, dice.pick(["exit 0", "exit 0", "exit 1", "kill -9 $$"]));
    }
    expect(await play(["echo resolved > a"], "exit 0"), story.join("\n")).toBe(true);
  },
);
