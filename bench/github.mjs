/** The stand-in GitHub, in a process of its own. */

import { execFileSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { FakeGitHub } from "../dist/fake-github/index.js";
import { answer } from "./peer.mjs";

const BY = "maintainer";
const POLL_MS = 5;
let github;

const now = () => performance.timeOrigin + performance.now();

/** Fifty files to a folder, and fifty of those to a package. */
const pathOf = (n) => `src/${Math.floor(n / 2500)}/${Math.floor(n / 50) % 50}/${n}.js`;
const fileOf = (n, version) => `M 644 inline ${pathOf(n)}\ndata <<END\nexport const n${n} = ${version};\nEND\n`;
const commitAt = (n) =>
  `commit refs/heads/main\ncommitter ${BY} <> ${1e9 + 60 * n} +0000\ndata <<END\nChange ${n}\nEND\n`;

/** For `git fast-import`: one commit that adds all files, and then others that each change one. */
function historyOf(files, commits) {
  const added = Array.from({ length: files }, (_, n) => fileOf(n, 0));
  const changes = Array.from({ length: commits - 1 }, (_, n) => commitAt(n + 1) + fileOf(n % files, n + 1));
  return [commitAt(0), "from refs/heads/main^0\n", ...added, ...changes].join("");
}

answer({
  async listen(dir) {
    github = new FakeGitHub({ dir });
    const url = await github.listen();
    const { id, privateKey, webhookSecret } = github.app;
    return { id, privateKey, webhookSecret, url, apiUrl: github.apiUrl };
  },
  sendWebhooksTo(url) {
    github.webhookUrl = url ?? undefined;
  },
  createRepository(name, files, commits = 1) {
    const repo = github.createRepository(name, { roles: { [BY]: "admin" } });
    // The stand-in's own push starts git once for each file.
    const input = historyOf(files, commits);
    execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.site.git.directory(repo.id), input });
    repo.refsMoved(BY);
    return `${repo.url}.git`;
  },
  push: (name, files) => void github.repository(name).push(BY, "main", files),
  labelIssue(name) {
    github.repository(name).openIssue(BY, { title: "Add a widget", body: "Count to five.", labels: ["kanbounce"] });
  },
  /** Returns the time at which the repository came to have that many pull requests. */
  async pullsReach(name, count) {
    while (github.repository(name).pulls.length < count) await sleep(POLL_MS);
    return now();
  },
  /** Returns when the comment was made, and when the App's answer was there, with its words. */
  async commentAndWait(name, number, body) {
    const repo = github.repository(name);
    const saidAt = now();
    const { id } = repo.comment(BY, number, body);
    const reply = () => repo.comments.find((each) => each.number === number && each.id > id);
    while (!reply()) await sleep(POLL_MS);
    return { saidAt, answeredAt: now(), text: reply().body };
  },
  offerPull(name, branch) {
    const repo = github.repository(name);
    repo.push(BY, branch, { [`${branch}.txt`]: "one\n" });
    const { number } = repo.openPull(BY, { head: branch, title: "Add a widget" });
    repo.comment(BY, number, "/kanban adopt");
    return number;
  },
  /** Returns the webhook's payload, and leaves the sending to the caller. */
  comment(name, number, body) {
    github.webhooks.hold();
    github.repository(name).comment(BY, number, body);
    return JSON.parse(github.webhooks.lose()[0].body);
  },
  delivered: () => github.delivered(),
  token: (owner) => github.token(owner),
  takeRequests: () => github.requests.splice(0),
});
