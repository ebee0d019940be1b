/** A real server with confined profiles, and a repository that sets nothing but how it is built. */

import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { expect, onTestFinished, vi } from "vitest";
import { parseConfig } from "../../src/config/file.js";
import { FakeGitHub } from "../../src/fake-github/index.js";
import { remove } from "../../src/runner/tools/files.js";
import { startServer } from "../../src/server/server.js";
import { WEBHOOK_PATH } from "../../src/server/webhook-endpoint.js";
import { SLOW } from "./tools.js";

const PATIENCE = { timeout: SLOW.timeout - 20_000, interval: 200 };

/** Each project's tests want the answer that its dependency makes of 21, so they fail on the base. */
const WORK = "echo 42 > answer.txt";
const result = (fields) => `echo '${JSON.stringify(fields)}' > "$KANBOUNCE_RESULT"`;

/** Takes an issue from its label to a merge. The author and the reviewer run the project's tests too. */
export async function labelToMerge(env, files, build) {
  const root = mkdtempSync(join(tmpdir(), "kanbounce-project-"));
  const github = new FakeGitHub({ dir: join(root, "github") });
  const webUrl = await github.listen();
  const repo = github.createRepository("acme/sums", {
    roles: { maintainer: "maintain" },
    files: { ...files, "answer.txt": "0\n", ".github/kanbounce.yml": JSON.stringify(build) },
  });
  const script = (...lines) => ({ command: ["sh", "-ec", lines.join("\n")] });
  const profiles = {
    writer: script(WORK, build.verify, result({ summary: "Gave the answer." })),
    critic: script(build.verify, result({ verdict: "approve", summary: "The tests pass." })),
  };
  const config = parseConfig({ profiles, defaults: { author: "writer", reviewer: "critic", settle: "100ms" } }, root);
  const home = join(root, "board");
  mkdirSync(home);
  const { id, privateKey, webhookSecret } = github.app;
  const app = { id, privateKey, webhookSecret, apiUrl: github.apiUrl, webUrl };
  const settings = { home, host: "127.0.0.1", port: 0, token: "t".repeat(64), config, app };
  const server = await startServer(settings, {
    env: { PATH: process.env.PATH, ...env },
    log: pino({ level: "silent" }),
  });
  github.webhookUrl = `${server.url}${WEBHOOK_PATH}`;
  onTestFinished(async () => {
    await server.stop();
    await github.close();
    await remove(root);
  });

  const card = () => server.board.getCard(1);
  const logs = join(home, "logs");
  const printed = () =>
    (existsSync(logs) ? readdirSync(logs) : []).map((name) => readFileSync(join(logs, name), "utf8"));
  const issue = repo.openIssue("maintainer", { title: "Give the answer", body: "Put it in answer.txt." });
  repo.label("maintainer", issue.number, config.defaults.label);
  await vi.waitFor(() => {
    const { lane, failures, review_rounds } = card();
    expect(["acceptance", "blocked", "triage"].includes(lane) || failures + review_rounds > 0).toBe(true);
  }, PATIENCE);
  expect(card(), [JSON.stringify(card().hold), ...printed()].join("\n")).toMatchObject({
    lane: "acceptance",
    verified: { result: "passed" },
    runs: [
      { role: "author", state: "succeeded" },
      { role: "reviewer", state: "succeeded" },
    ],
  });

  repo.merge("maintainer", card().pull_request.number);
  await vi.waitFor(() => expect(card().lane).toBe("done"), PATIENCE);
  expect(repo.readFile("answer.txt")).toBe("42\n");
}
