import { appendFileSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { megabytesIn, now, run, until } from "../processes.mjs";
import { against, number, timed } from "../report.mjs";
import { AGENT, cloneWith, REPO, Server, startGitHub } from "../site.mjs";

const FILES = 50_000;
const COMMITS = 100_000;
const CARDS = 20;
const MOST_DISK = 1.2;

/** The usual agent, which also prints the time of its last line. */
const TIMED_AGENT = AGENT.with(-1, `${AGENT.at(-1)}\nconsole.log(performance.timeOrigin + performance.now());`);

/** Returns the room that a checkout's files took. Two million that have reached the disk can take half an hour to delete. */
async function countAndDelete(checkout) {
  const megabytes = await megabytesIn(join(checkout, "src"));
  await run("rm", ["-rf", join(checkout, "src")]);
  return megabytes;
}

/** What a person does without a board: one clone, and a worktree for each task. */
async function cloneOf(origin, token) {
  const { folder, git } = await cloneWith(origin, token);
  return {
    folder,
    async playTask(name) {
      const start = await timed(() => git("clone", "worktree", "add", "-q", "-b", name, `../${name}`, "main"));
      appendFileSync(join(folder, name, "widget.txt"), "more\n");
      const end = await timed(async () => {
        await git(name, "add", "-A");
        await git(name, "commit", "-qm", "Add a widget");
        await git(name, "push", "-q", "origin", name);
      });
      return { start, end, deleted: await countAndDelete(join(folder, name)) };
    },
  };
}

/** Takes a new card from its label to acceptance. Looking at the server before the pull request is open would slow it. */
async function playCard(github, server, card) {
  const labelledAt = now();
  await github.ask("labelIssue", REPO);
  const openedAt = await github.ask("pullsReach", REPO, card);
  await server.rest();
  const { lane, turn } = await server.api(`/cards/${card}`);
  if (lane !== "acceptance") throw new Error(`The card is in ${lane}: ${turn.detail}`);
  // The reviewer's checkout is removed after its run has ended, which must not slow the baseline.
  await until("the runs to be tidied", () => readdirSync(join(server.home, "runs")).length === 0);
  const runId = server.read(`SELECT min(id) FROM runs WHERE card_id = ${card}`);
  const log = readFileSync(join(server.home, "logs", `${runId}.log`), "utf8");
  const [startedAt, exitedAt] = log.split("\n").map(Number);
  const deleted = await countAndDelete(join(server.home, "cards", String(card), "author"));
  return { start: startedAt - labelledAt, end: openedAt - exitedAt, deleted };
}

function diskFigure(own, base) {
  return {
    what: `disk for ${CARDS} open cards`,
    found: `${number(own)} MB; the repository and ${CARDS} worktrees ${number(base)} MB; ${(own / base).toFixed(2)} times`,
    target: `at most ${MOST_DISK}`,
    met: own <= MOST_DISK * base,
  };
}

export const large = {
  title: `A repository of ${number(FILES)} files and ${number(COMMITS)} commits`,
  async measure(say) {
    say("making the repository");
    const github = await startGitHub();
    const origin = await github.ask("createRepository", REPO, FILES, COMMITS);
    const profile = { command: TIMED_AGENT, sandbox: "none" };
    const profiles = { writer: profile, critic: profile };
    const server = await new Server({ github, profiles, reviewer: "critic", reconcile_every: "1h" }).start();
    say("cloning it twice");
    const token = await github.ask("token", "acme");
    const [clone, first] = await Promise.all([cloneOf(origin, token), playCard(github, server, 1)]);
    const [cards, tasks] = [[first], [await clone.playTask("task-1")]];
    for (let card = 2; card <= CARDS; card++) {
      say(`card ${card} of ${CARDS}`);
      cards.push(await playCard(github, server, card));
      tasks.push(await clone.playTask(`task-${card}`));
    }
    const later = (turns, part) => turns.slice(1).map((turn) => turn[part]);
    const diskOf = async (folder, turns) =>
      turns.reduce((sum, { deleted }) => sum + deleted, await megabytesIn(folder));
    return [
      against("label to a running agent", later(cards, "start"), "git worktree add", later(tasks, "start"), 1.2),
      against(
        "its exit to an open pull request",
        later(cards, "end"),
        "git add -A, commit and push",
        later(tasks, "end"),
        2,
      ),
      diskFigure(await diskOf(server.home, cards), await diskOf(clone.folder, tasks)),
    ];
  },
};
