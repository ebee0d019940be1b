/** What an agent can count on, wherever it runs. */

import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { tempFolder } from "../support/board.js";
import { needs } from "../support/needs.js";
import { openSite, shell, until } from "./remote/site.js";
import { service } from "./service.js";
import { sleeper } from "./world.js";

const KEY = "a-model-key-0123456789";
const report = (result) => `echo '${JSON.stringify(result)}' > "$KANBOUNCE_RESULT"`;

describe.each(["local", "actions"])("the %s runner", (runner) => {
  async function start(script, { profile, reviewer, variables, ...more } = {}) {
    const site = await openSite({
      profiles: { writer: shell(script, { runner, ...profile }), critic: shell(reviewer ?? ":", { runner }) },
      [runner === "local" ? "serverEnv" : "jobEnv"]: { MODEL_KEY: KEY, UNLISTED: "unlisted", ...variables },
      files: { "a.txt": "one\n" },
      autoStart: true,
      ...more,
    });
    site.label();
    return site;
  }

  test("gives the prompt and the brief, and publishes commits, edits and the result", async () => {
    const site = await start(`cat > prompt.txt; cp "$KANBOUNCE_BRIEF" brief.json; echo out; echo err >&2
      git add prompt.txt; git commit -qm 'Fixes #1, @teammate'; rm a.txt
      ${report({ summary: "Made it.", commit_message: "The rest", pr: { title: "A widget" } })}`);
    const { pull_request, branch } = await site.reaches("acceptance");
    expect(site.repo.pull(pull_request.number).title).toBe("A widget");
    expect(site.file("prompt.txt")).toContain(`at ${site.repo.branchHead("main")}. Its base is \`origin/main\``);
    expect(JSON.parse(site.file("brief.json"))).toMatchObject({ card: { title: "Add a widget" }, intent: "fresh" });
    expect(site.file("a.txt")).toBeNull();
    expect(await site.git("log", "--format=%an: %s", `main..${branch}`)).toBe(
      "kanbounce[bot]: The rest\nkanbounce[bot]: Fixes issue #1, @\u200Bteammate",
    );
    expect(site.log().trim().split("\n").sort()).toEqual(["err", "out"]);
  });

  test("brings forced skills whole, where the prompt says", async () => {
    const folder = tempFolder();
    mkdirSync(join(folder, "tidy/bin"), { recursive: true });
    writeFileSync(join(folder, "rules"), "Be tidy.\n");
    symlinkSync("../rules", join(folder, "tidy/SKILL.md"));
    writeFileSync(join(folder, "tidy/bin/é x"), "#!/bin/sh\necho ran", { mode: 0o755 });
    const script = `file=$(sed -n 's/^tidy: read .\\(.*\\). before.*/\\1/p'); grep -qF "\${file%/*}" "$KANBOUNCE_BRIEF"
      cat "$file" > b; "\${file%/*}/bin/é x" >> b`;
    const site = await start(script, { profile: { skills_dirs: [folder] }, defaults: { skills: ["tidy"] } });
    await site.reaches("acceptance");
    expect(site.file("b")).toBe("Be tidy.\nran\n");
  });

  test("gives the context folder, the lessons and a skill of the repository's own, where the prompt says", async () => {
    const script = `cat > prompt; folder=$(sed -n 's/^The read-only folder .\\(.*\\). has these.*/\\1/p' prompt)
      grep -qF "$folder" "$KANBOUNCE_BRIEF" && cat "$folder/instructions.md" "$folder/lessons.md" > b
      cat "$(sed -n 's/^tidy: read .\\(.*\\). before.*/\\1/p' prompt)" >> b`;
    const site = await start(script, {
      files: { ".agents/skills/tidy/SKILL.md": "Be tidy.\n", ".github/kanbounce/lessons.md": "- Log no password.\n" },
      defaults: { skills: ["tidy"], instructions: "Be brief." },
      profile: { sandbox: "auto" },
    });
    await site.reaches("acceptance");
    expect(site.file("b")).toBe("Be brief.\nLog no password.\nBe tidy.\n");
    expect(site.file("prompt")).toContain("- Log no password.");
  });

  test("runs setup with variables of its own, passes only those listed, and redacts them", async () => {
    const profile = { env: ["MODEL_KEY"], setup: "echo $SETUP_ONLY > made", setup_env: ["SETUP_ONLY"] };
    const script = `echo "$(cat made)/$SETUP_ONLY/$UNLISTED" > b; echo $MODEL_KEY; echo "{\\"summary\\":\\"$MODEL_KEY\\"}" > "$KANBOUNCE_RESULT"`;
    const site = await start(script, { profile, variables: { SETUP_ONLY: "set" } });
    const { pull_request } = await site.reaches("acceptance");
    expect([site.file("b"), site.file("made"), site.log()]).toEqual(["set//\n", null, "[redacted]\n"]);
    expect(site.repo.pull(pull_request.number).body).toMatch(/^\[redacted]/);
  });

  test.each([
    ["an exit code", "touch b; echo why >&2; exit 3", {}, "failed", /exited with code 3:\nwhy/],
    ["a rate limit", "exit 75", {}, "rate_limited", /code 75/],
    ["a time-out", "sleep 100", { timeout: "1s" }, "timed_out", /still running after 1 s/],
    ["a bad result", `touch b; echo Done > "$KANBOUNCE_RESULT"`, {}, "failed", /result file is not JSON/],
    ["a committed secret", "echo $MODEL_KEY > b", { env: ["MODEL_KEY"] }, "failed", /holds a real secret, in b/],
    ["a failed setup", "touch b", { setup: "exit 4" }, "failed", /setup command exited with code 4/],
  ])("reports %s, and pushes nothing", async (_, script, profile, state, error) => {
    const site = await start(script, { profile });
    expect(await site.ended()).toMatchObject({ state, error: expect.stringMatching(error) });
    expect(site.repo.branchHead(site.card().branch)).toBeUndefined();
  });

  test.each([
    ["a time-out", "sleep 100", "ran out of time"],
    ["a crash", "kill -9 $$", "It failed"],
    ["a result that is not JSON", 'echo "All done!" > "$KANBOUNCE_RESULT"', "is not valid JSON"],
  ])("keeps commits and edits across %s, and tells the next run", async (_, ending, told) => {
    const script = `test -e b && { cat > prompt.txt; exit; }
      echo committed > b; git add b; git commit -qm 'Add b'; echo edited >> a.txt; echo new > c; ${ending}`;
    const site = await start(script, { profile: { timeout: "2s" } });
    const { branch } = await site.reaches("acceptance");
    expect(["a.txt", "b", "c"].map(site.file)).toEqual(["one\nedited\n", "committed\n", "new\n"]);
    expect(await site.git("log", "-1", "--format=%s", `${branch}^`)).toBe("Add b");
    expect(site.file("prompt.txt")).toContain(told);
    expect(site.file("prompt.txt")).toMatch(/Add b.*uncommitted edits.*a\.txt\nc/s);
  });

  test("takes what is valid of a result, and says what it dropped", async () => {
    const site = await start(`touch b; ${report({ summary: "Made it.", blocked: false, pr: "A title" })}`);
    const [run] = (await site.reaches("acceptance")).runs;
    expect(run).toMatchObject({ state: "succeeded", summary: "Made it." });
    expect(run.notes).toEqual([
      expect.stringMatching(/^blocked was dropped/),
      expect.stringMatching(/^pr was dropped/),
    ]);
  });

  test("sends work that fails verify back with the output, and says on the pull request that it passed", async () => {
    const verify = "! grep -H wrong a.txt";
    const script = "if grep -q wrong a.txt; then grep -q a.txt:wrong; echo right > a.txt; else echo wrong > a.txt; fi";
    const site = await start(script, { defaults: { verify } });
    const card = await site.reaches("acceptance");
    expect(card).toMatchObject({ review_rounds: 1, verified: { command: verify, result: "passed" } });
    expect([card.runs[0].state, site.file("a.txt")]).toEqual(["failed", "right\n"]);
    expect(site.repo.pull(card.pull_request.number).body).toContain(`\`${verify}\` passed`);
  });

  test("keeps work that verify cannot run on, and after an unblock runs only verify", async () => {
    const folder = tempFolder();
    const site = await start(`echo ran >> "${folder}/runs"; touch b; ${report({ pr: { title: "A widget" } })}`, {
      defaults: { verify: `"${folder}/tool"` },
    });
    const { hold, issue } = await site.reaches("blocked");
    expect([hold.reason, hold.detail, site.repo.pulls]).toEqual([
      "prerequisite",
      expect.stringContaining("tool: "),
      [],
    ]);
    const flaky = `#!/bin/sh\ntest -e b && test -e "${folder}/once" || { touch "${folder}/once"; false; }`;
    writeFileSync(join(folder, "tool"), flaky, { mode: 0o755 });
    site.repo.comment("maintainer", issue, "/kanban unblock");
    const card = await site.reaches("acceptance");
    expect(card).toMatchObject({ review_rounds: 0, verified: { result: "passed", flaky: true } });
    expect(site.repo.pull(card.pull_request.number)).toMatchObject({
      title: "A widget",
      body: expect.stringContaining("flaky"),
    });
    expect([site.file("b"), readFileSync(join(folder, "runs"), "utf8")]).toEqual(["", "ran\n"]);
  });

  test("says when it is in its setup, and in verify", async () => {
    const folder = tempFolder();
    const waitFor = (name) => `until test -e "${folder}/${name}"; do sleep 0.1; done`;
    const site = await start(`${waitFor("agent")}; touch b`, {
      defaults: { setup: waitFor("setup"), verify: waitFor("verify") },
    });
    for (const [step, words] of Object.entries({
      setup: "The setup",
      agent: "The author is at work",
      verify: "The verify",
    })) {
      await until(() => expect(site.card().turn.detail).toContain(words));
      writeFileSync(join(folder, step), "");
    }
    await site.reaches("acceptance");
  });

  needs(
    "bwrap",
    "curl",
    "nsenter",
  )("has services, and gives the reviewer both outputs of a red verify", async () => {
    const run = `node -e 'require("http").createServer((_, r) => r.end("served")).listen(8123, "127.0.0.1")'`;
    const site = await start("grep -q 'port 8123'; curl -s 127.0.0.1:8123 > a.txt", {
      profile: { sandbox: "auto" },
      reviewer: `tr -d '\\n' | grep -q 'On the work:.*served served.*On the base:.*served one'; ${report({ verdict: "approve" })}`,
      defaults: {
        reviewer: "critic",
        verify: 'echo "$(curl -s 127.0.0.1:8123) $(cat a.txt)"; false',
      },
      files: { "a.txt": "one\n", ".github/kanbounce.yml": JSON.stringify({ services: [{ run, port: 8123 }] }) },
    });
    expect((await site.reaches("acceptance")).verified.result).toBe("fails_on_base");
  });

  test("lets an author mend the setup that its work has broken", async () => {
    const script =
      "test -e bad || { touch bad b; exit; }; grep -q 'fails on this checkout, and works on the base'; rm bad";
    const site = await start(script, { defaults: { setup: "test ! -e bad", verify: "true" } });
    const { runs } = await site.reaches("acceptance");
    expect([runs.map(({ state }) => state), site.file("b")]).toEqual([["failed", "succeeded"], ""]);
  });

  test("blocks at once on a service that exits", async () => {
    const site = await start("touch b", { defaults: { services: [{ run: "echo no data folder", port: 61_999 }] } });
    const { hold, runs } = await site.reaches("blocked");
    expect([hold.detail, hold.advice]).toEqual([
      expect.stringMatching(/\n\nno data folder$/),
      expect.stringContaining("foreground"),
    ]);
    expect(runs).toHaveLength(1);
  });

  test("pushes no commit that held a secret, once the author has mended the work", async () => {
    const script = `test -e b && { echo '$MODEL_KEY' > c; exit; }
      echo kept > b; echo $MODEL_KEY > c; git add .; git commit -qm 'Add both'`;
    const site = await start(script, { profile: { env: ["MODEL_KEY"] } });
    const { branch } = await site.reaches("acceptance");
    expect(site.file("b")).toBe("kept\n");
    expect(await site.git("log", "-p", branch)).not.toContain(KEY);
  });

  test("is steered in mid-run, and goes on with its work and the new words", { timeout: 90_000 }, async () => {
    const site = await start(`test -e b && { grep -q 'Use tabs'; echo second >> b; exit; }
      echo first > b; while :; do echo working; sleep 0.2; done`);
    await until(() => expect(site.log()).toContain("working"));
    site.repo.comment("maintainer", site.card().issue, "/kanban steer Use tabs.");
    const { runs, feedback } = await site.reaches("acceptance");
    expect(runs.map(({ state }) => state)).toEqual(["cancelled", "succeeded"]);
    expect([site.file("b"), feedback.length]).toEqual(["first\nsecond\n", 1]);
  });

  test("goes on with the work of a run that Complete cancelled, after an undo", { timeout: 90_000 }, async () => {
    const site = await start(`test -e b && { echo second >> b; exit; }
      echo first > b; while :; do echo working; sleep 0.2; done`);
    await until(() => expect(site.log()).toContain("working"));
    site.server.board.completeTask(1);
    await until(() => expect(readdirSync(join(site.home, runner === "local" ? "runs" : "remote"))).toEqual([]));
    site.server.board.apply(1, { name: "undo" });
    await site.reaches("acceptance");
    expect(site.file("b")).toBe("first\nsecond\n");
  });

  test("starts over on retry fresh", async () => {
    const asks = report({ blocked: { kind: "needs_input", reason: "Which way?" } });
    const tried = join(tempFolder(), "tried");
    const site = await start(
      `test -e "${tried}" && { touch c; exit; }; touch "${tried}" b; git init -q inner; ${asks}`,
    );
    expect((await site.reaches("blocked")).has_unpushed_work).toBe(true);
    site.repo.comment("maintainer", site.card().issue, "/kanban retry fresh");
    await site.reaches("acceptance");
    expect([site.file("b"), site.file("c")]).toEqual([null, ""]);
  });

  test("runs a preset, and records what it cost", async () => {
    const program = join(tempFolder(), "claude");
    const usage = { input_tokens: 10, output_tokens: 5 };
    const result = { type: "result", subtype: "success", result: "Done it.", total_cost_usd: 0.25, usage };
    writeFileSync(program, `#!/bin/sh\necho $ANTHROPIC_API_KEY >&2; touch b; echo '${JSON.stringify(result)}'`, {
      mode: 0o755,
    });
    const profile = { agent: "claude", command: [program] };
    const site = await start("", { profile, variables: { ANTHROPIC_API_KEY: KEY } });
    const { runs, pull_request } = await site.reaches("acceptance");
    expect(runs[0]).toMatchObject({ cost_usd: 0.25 });
    expect(site.repo.pull(pull_request.number).body).toContain("Done it.");
    expect(site.log()).toContain("kanbounce-placeholder-");
  });

  test("blocks a card whose author changed nothing", async () => {
    const site = await start(":");
    expect((await site.reaches("blocked")).hold.reason).toBe("no_changes");
  });

  test("shows a reviewer the work, and drops its edits", async () => {
    const reviewer = `test -e b; touch c; git add c; git commit -qm mine; ${report({ verdict: "approve" })}`;
    const site = await start("touch b", { reviewer, defaults: { reviewer: "critic" } });
    await site.reaches("acceptance");
    expect([site.card().runs.length, site.file("b"), site.file("c")]).toEqual([2, "", null]);
  });

  test("opens a conflict with the base for the author, and refuses markers that are left", async () => {
    const tried = join(tempFolder(), "tried");
    const site = await start(`test -e .git/MERGE_HEAD || { echo ours > a.txt; exit; }
      test -e "${tried}" || { touch "${tried}"; exit; }
      grep -q 'markers in .a.txt'; git show :2:a.txt :3:a.txt > a.txt`);
    const { branch } = await site.reaches("acceptance");
    const base = site.repo.push("maintainer", "main", { "a.txt": "theirs\n" });
    await site.hearsOfConflict();
    await until(() => expect(site.file("a.txt")).toBe("ours\ntheirs\n"));
    expect(site.card().runs[1].error).toContain("conflict markers in a.txt");
    expect(await site.git("rev-parse", `${branch}^2`)).toBe(base);
  });

  test("starts from work that could not be pushed", async () => {
    const go = join(tempFolder(), "go");
    const site = await start(`until test -e "${go}"; do sleep 0.05; done; echo round >> b`);
    const { branch } = await site.reaches("running");
    site.repo.protectedBranches.add(branch);
    writeFileSync(go, "");
    expect((await site.reaches("blocked")).hold.reason).toBe("push_refused");
    site.repo.protectedBranches.delete(branch);
    site.server.board.unblockTask(1);
    await site.reaches("acceptance");
    expect(site.file("b")).toBe("round\nround\n");
  });

  test("shows the log of a live run, and ends the agent when its card is blocked", async () => {
    const { command, count } = sleeper();
    const site = await start(`${command} & while :; do echo working; sleep 0.2; done`);
    await until(() => expect([site.log(), count()]).toEqual([expect.stringContaining("working"), 1]));
    site.server.board.blockTask(1, { reason: "Not now." });
    await until(() => expect(count()).toBe(0));
    expect(site.card().runs).toMatchObject([{ state: "cancelled" }]);
  });

  needs("bwrap", "curl")(
    "keeps the agent from the machine's services, and says on the card what was refused",
    async () => {
      const { host, heard } = await service();
      const script = `curl -s --noproxy '*' http://${host} || echo unreachable > b
      curl -s --noproxy '' -x "$HTTP_PROXY" http://${host} >> b`;
      const site = await start(script, { profile: { sandbox: "auto" } });
      const { runs, cautions, pull_request } = await site.reaches("acceptance");
      expect(site.file("b")).toMatch(/^unreachable\nkanbounce refused the connection/);
      expect([heard, runs[0].refused_hosts]).toEqual([[], [host]]);
      expect(cautions).toEqual([expect.stringContaining(`network: ["${host}"]`)]);
      const status = () => site.repo.comments.find(({ number }) => number === pull_request.number)?.body;
      await until(() => expect(status()).toContain(cautions[0]));
    },
  );

  needs("bwrap")("confines the agent, which finds no token in any process", async () => {
    const script = `cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline | tr '\\0' '\\n' > /tmp/seen
      sed -n 's/^\\([A-Z_]*\\)=.*/\\1/p' /tmp/seen | sort -u > names; grep -c 'main[.]js' /tmp/seen > parents || :
      git config -l > config`;
    const site = await start(script, { profile: { sandbox: "auto", env: ["ACTIONS_ID_TOKEN_REQUEST_TOKEN"] } });
    await site.reaches("acceptance");
    expect(site.file("names")).toContain("KANBOUNCE_BRIEF");
    expect(site.file("names")).not.toMatch(/ACTIONS_|GITHUB_|TICKET|UNLISTED|MODEL_KEY/);
    expect(site.file("parents")).toBe("0\n");
    expect(site.file("config")).not.toMatch(/authorization|http/i);
  });
});
