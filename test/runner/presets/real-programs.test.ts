/** The agents' real programs, confined, against a scripted model. Install them with .ci/install-agents. */

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, vi } from "vitest";
import { AGENTS } from "../../../src/core/model/settings.js";
import { FINAL_MESSAGE, TOKENS } from "../../support/model-server.js";
import { KEY, openBoard, PATIENCE, SKILL_DESCRIPTION, SLOW, testWith } from "./real-board.js";
import { SHAPES } from "./shapes.js";

/** Logins that these programs accept for a server other than their maker's. */
const LOGINS = {
  claude: { claudeAiOauth: { accessToken: KEY, expiresAt: 4e12, scopes: ["user:inference"] } },
  codex: { OPENAI_API_KEY: KEY },
  opencode: { local: { type: "api", key: KEY } },
};

describe.each(AGENTS)("the real %s", (agent) => {
  const test = testWith(agent);

  test("takes a card through a pull request and a rework", SLOW, async () => {
    const { model, repo, labelIssue, endOfRun, card } = await openBoard(agent);
    const head = () => repo.resolve(repo.pulls[0].head);
    const notes = () => repo.site.git.readFile(repo.id, head(), "notes.txt")?.toString();
    const round = {
      state: "succeeded",
      error: null,
      refused_hosts: [],
      input_tokens: 2 * TOKENS.input,
      output_tokens: 2 * TOKENS.output,
    };

    model.command = `echo first-round > notes.txt && echo '{"summary": "Added notes."}' > "$KANBOUNCE_RESULT"`;
    labelIssue();
    const first = await endOfRun(1);
    expect(first).toMatchObject({ ...round, summary: "Added notes." });
    expect(first.cost_usd > 0).toBe(!SHAPES[agent].roundCost.isCostEstimated);
    await vi.waitFor(() => expect(card().pull_request).toBeTruthy(), PATIENCE);
    expect(notes()).toBe("first-round\n");
    expect(model.turns[0].headers).toContain(KEY);
    // Neither text is in the prompt, so this is the program's own list. Codex's has no descriptions.
    expect(model.turns[0].body).toContain(agent === "codex" ? "- house-style: (file:" : SKILL_DESCRIPTION);

    // The pattern does not match itself, as it stands in the conversation's files.
    const search = `grep -rlsa 'dummy-key-fo[r]' /proc/[0-9]*/environ /proc/[0-9]*/cmdline "$HOME"`;
    model.command = `echo second-round >> notes.txt; ${search} >> notes.txt; true`;
    repo.comment("maintainer", repo.pulls[0].number, "Please add a second line.");
    expect(await endOfRun(2)).toMatchObject({ ...round, summary: FINAL_MESSAGE, cost_usd: first.cost_usd });
    await vi.waitFor(() => expect(notes()).toBe("first-round\nsecond-round\n"), PATIENCE);
    expect(model.turns[2].body).toContain("Please add a second line.");
    // Only the earlier conversation holds the first round's command.
    expect(model.turns[2].body).toContain("echo first-round");
    expect(card().spending).toMatchObject({ runs: 2, input_tokens: 4 * TOKENS.input });
    const listing = ["--git-dir", repo.site.git.directory(repo.id), "ls-tree", "-r", "--name-only", head()];
    expect(execFileSync("git", listing, { encoding: "utf8" })).toBe("a.txt\nnotes.txt\n");
  });

  test("is timed out in mid-edit, and then finishes the same work", SLOW, async () => {
    const { model, repo, home, clock, labelIssue, endOfRun, card } = await openBoard(agent);
    model.command = "echo first-half > notes.txt && sleep 300";
    labelIssue();
    await vi.waitFor(() => expect(existsSync(join(home, "cards/1/author/notes.txt"))).toBe(true), PATIENCE);
    model.command = "echo second-half >> notes.txt";
    clock.skip(80_000);
    expect(await endOfRun(1)).toMatchObject({ state: "timed_out" });
    expect(await endOfRun(2)).toMatchObject({ state: "succeeded" });
    expect(repo.readFile("notes.txt", card().head)).toBe("first-half\nsecond-half\n");
    expect(model.turns.at(-1).body).toContain("It ran out of time");
  });

  test("is held, and not failed, by a 429", SLOW, async () => {
    const { model, labelIssue, endOfRun, card } = await openBoard(agent);
    model.isLimited = () => true;
    labelIssue();
    expect(await endOfRun(1)).toMatchObject({ state: "rate_limited" });
    expect(card().failures).toBe(0);
  });

  if (agent === "claude") {
    test("works unconfined, where root needs other flags", SLOW, async () => {
      const { model, labelIssue, endOfRun } = await openBoard(agent, { sandbox: "none" });
      model.command = `echo notes > notes.txt && echo '{"summary": "Added notes."}' > "$KANBOUNCE_RESULT"`;
      labelIssue();
      expect(await endOfRun(1)).toMatchObject({ state: "succeeded", summary: "Added notes." });
    });
  }

  if (agent in LOGINS) {
    test("signs in with the operator's login, and gets over one 429", SLOW, async () => {
      const { model, labelIssue, endOfRun } = await openBoard(agent, { login: LOGINS[agent] });
      model.command = "echo notes > notes.txt";
      model.isLimited = (turn) => turn === 0;
      labelIssue();
      expect(await endOfRun(1)).toMatchObject({ state: "succeeded", error: null, refused_hosts: [] });
      expect(model.turns[0].headers).toContain(KEY);
    });
  }
});
