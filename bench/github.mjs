/** The stand-in GitHub, in a process of its own. */

import { execFileSync } from "node:child_process";
import { FakeGitHub } from "../dist/fake-github/index.js";
import { answer } from "./peer.mjs";

const BY = "maintainer";
let github;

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
  createRepository(name, fileCount) {
    const repo = github.createRepository(name, { roles: { [BY]: "admin" } });
    // The stand-in's own push starts git once for each file.
    const file = (_, n) => `M 644 inline src/${Math.floor(n / 50)}/${n}.js\ndata <<END\nexport const n = ${n};\nEND\n`;
    const head = `commit refs/heads/main\ncommitter ${BY} <> 0 +0000\ndata 0\nfrom refs/heads/main^0\n`;
    const input = head + Array.from({ length: fileCount }, file).join("");
    execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.site.git.directory(repo.id), input });
    repo.refsMoved(BY);
    return `${repo.url}.git`;
  },
  labelIssue(name) {
    github.repository(name).openIssue(BY, { title: "Add a widget", body: "Count to five.", labels: ["kanbounce"] });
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
