/** The checks at the end. Only what GitHub cannot show is read from the board's files. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { isStatus, postsOfApp, pullsOf } from "./maintainer.js";

export function query(home, sql) {
  const db = new Database(join(home, "board.db"), { readonly: true });
  try {
    return db.prepare(sql).all();
  } finally {
    db.close();
  }
}

/** Reconciling goes on adding to the inbox, so an entry made there after `since` counts only if it has failed. */
export function queued(home, since) {
  const left = (queue) => `SELECT '${queue}' AS queue, state, error, payload FROM ${queue} WHERE state != 'done'`;
  return query(home, `${left("outbox")} UNION ALL ${left("inbox")} AND (error IS NOT NULL OR at <= ${since})`);
}

/** All that a server starts inherits its TMPDIR, or, if confined, has a home under it. Only Linux can tell. */
function processesUnder(root) {
  const pids = existsSync("/proc/self") ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
  return pids.map(Number).filter((pid) => {
    try {
      const variables = readFileSync(`/proc/${pid}/environ`, "utf8").split("\0");
      return variables.some((each) => each === `TMPDIR=${root}` || each.startsWith(`HOME=${root}/`));
    } catch {
      return false;
    }
  });
}

function* exactlyOnce(what, found) {
  if (found.length !== 1) yield `${found.length === 0 ? "lost" : "doubled"}: ${what}, found ${found.length} times`;
}

function* auditIssue({ repo, maintainer, watch }, issue) {
  const { file, owed } = issue;
  const pulls = pullsOf(repo, issue);
  yield* exactlyOnce(`the pull request for ${file}`, pulls);
  const [pull] = pulls;
  if (!pull) return;
  if (!pull.merge) yield `not at rest: #${pull.number} for ${file} never became fit to merge`;
  const posts = postsOfApp(repo).filter(({ number }) => number === pull.number);
  yield* exactlyOnce(`the status comment on #${pull.number}`, posts.filter(isStatus));

  const onIssue = postsOfApp(repo).filter((post) => post.number === issue.number && isStatus(post));
  yield* exactlyOnce(`the status comment on #${issue.number}`, onIssue);

  const debts = [...owed];
  const agents = watch.agents.filter((agent) => agent.file === file);
  for (const { finding, finished } of agents.filter(({ result }) => result?.findings)) {
    const threads = posts.filter(({ body }) => body.startsWith(`Finding ${finding}`));
    if (!finished && threads.length === 0) continue;
    yield* exactlyOnce(`the finding ${finding} on #${pull.number}`, threads);
    debts.push({ tag: finding, number: pull.number, thread: threads[0]?.id, answer: `Answer to ${finding}` });
  }
  for (const debt of debts) yield* exactlyOnce(`"${debt.answer}" on #${debt.number}`, maintainer.answersTo(debt));

  const lines = (repo.readFile(file, pull.headSha) ?? "").split("\n");
  for (const task of ["draft", ...debts.flatMap(({ tag }) => tag ?? [])]) {
    const edits = lines.filter((line) => line.startsWith(`${task} `));
    yield* exactlyOnce(`the edit for ${task} in ${file}`, edits);
  }
  // However its run ended.
  for (const { id, edited = [] } of agents) {
    if (!edited.every((task) => lines.includes(`${task} by agent ${id}`))) yield `lost: agent ${id}'s edit of ${file}`;
  }
}

function* auditPosts({ repo, maintainer }) {
  if (repo.pulls.length > maintainer.issues.length) yield "doubled: there are more pull requests than issues";
  const seen = new Set();
  for (const { number, body, comments = [] } of postsOfApp(repo)) {
    // A repeat under a new marker is a repeat too. A review is told from another by its comments.
    const words = [body, ...comments.map((each) => each.body)].join().replace(/<!--.*?-->/g, "");
    if (seen.has(`${number} ${words}`)) yield `doubled: on #${number}, ${JSON.stringify(words.slice(0, 100))}`;
    seen.add(`${number} ${words}`);
  }
}

function* auditHome({ root, home }, idleSince) {
  const rows = (what, found) => found.map((row) => `${what}: ${JSON.stringify(row)}`);
  // No agent here ever fails.
  const failed = "SELECT id, state, error FROM runs WHERE state NOT IN ('succeeded', 'interrupted', 'cancelled')";
  yield* rows("run failed or never ended", query(home, failed));
  yield* rows(
    "card not done",
    query(
      home,
      "SELECT id, lane, failures, stop, held_for FROM cards LEFT JOIN dispatch_notes ON card_id = id WHERE lane != 'done'",
    ),
  );
  yield* rows("failure counted", query(home, "SELECT id, failures FROM cards WHERE failures > 0"));
  yield* rows("queue entry left", queued(home, idleSince));
  yield* rows("process left", processesUnder(root));
  const isLeftover = (path) => /^(runs|cards)\/[^/]+$/.test(path) || (path.endsWith(".lock") && path !== "server.lock");
  yield* rows("file left", readdirSync(home, { recursive: true }).filter(isLeftover));
}

export const audit = (scene, idleSince) => [
  ...scene.server.violations,
  ...scene.watch.violations,
  ...scene.maintainer.issues.flatMap((issue) => [...auditIssue(scene, issue)]),
  ...auditPosts(scene),
  ...auditHome(scene, idleSince),
];
