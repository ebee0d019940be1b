import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { expect, test } from "vitest";
import { eventually, realScene } from "../server/real-server.js";
import { git, tempFolder } from "../support/board.js";
import { EXAMPLES, examplesIn } from "./examples.js";

const BIN = resolve(JSON.parse(readFileSync("package.json", "utf8")).bin.kanbounce);
const CARD = /^(K\d+|12|ID)$/;
const PLACEHOLDERS = { "OWNER/NAME": "acme/widgets", COMMAND: "list" };

/** A crash is exit 1 with a message too, so an example must succeed unless its refusal is listed here. */
const REFUSALS: [example: RegExp, reason: RegExp][] = [
  [/^allow /, /has no work that waits to be allowed/],
  [/^adopt K/, /is not in the repository of K\d+/],
  [/^(adopt|review) acme/, /acme\/widgets has no pull request #7/],
  [/^review https:/, /is not in http:\/\/127\.0\.0\.1:\d+\/acme\/widgets/],
  [/^promote /, /has no context with the id or link/],
  [/^(log|diff) .* --run /, /has no run \d+/],
  [/^diff /, /has no repository, and so no diff/],
  [/^queue --retry \w/, /is not stuck/],
  [/^rehearse (?!.*--yes)/, /There was no answer, so nothing was created/],
  [/^job$/, /The job needs `permissions: id-token: write`/],
];

/** Commands that go on for long are stopped once they print this. test/demo plays both demos to their ends. */
const UNDER_WAY = { serve: /"listening"/, watch: /Watching the board/, demo: /\bK1\b/ };

/** A real server that has the profiles, skill and repositories that the examples name. */
async function openSite() {
  const { root, env, start } = await realScene();
  const command = ["sh", "-c", `echo Hello; echo '{"summary":"Hello."}' > "$KANBOUNCE_RESULT"`];
  const agent = { command, sandbox: "none", skills_dirs: [join(root, "skills")] };
  const defaults = { author: "writer", reviewer: "@maintainer" };
  writeFileSync(env.KANBOUNCE_CONFIG, JSON.stringify({ profiles: { writer: agent, critic: agent }, defaults }));
  mkdirSync(join(root, "skills/tone"), { recursive: true });
  writeFileSync(join(root, "skills/tone/SKILL.md"), "---\nname: tone\ndescription: Be kind.\n---\n");
  git(root, "init", "--initial-branch=main", "local");
  git(join(root, "local"), "commit", "--allow-empty", "--message=Start");
  const server = await start();

  async function post(path: string, body = {}) {
    const answer = await server.api(path, body);
    expect(answer.status, `${path}: ${answer.body.detail}`).toBeLessThan(300);
    return answer.body;
  }
  await eventually(() => post("/cards", { title: "The repository is known", repo: "acme/widgets", paused: true }));
  const withRun = (await post("/cards", { title: "It has a log", workspace: "scratch" })).id;
  await eventually(async () => expect((await server.card(withRun)).runs[0]?.ended_at).toBeTruthy());

  /** It waits for a person's review, so no agent moves it. */
  async function newCard(): Promise<number> {
    const { id } = await post("/cards", { title: "Greet", workspace: "scratch", paused: true });
    await post(`/cards/${id}/move`, { lane: "review" });
    await post(`/cards/${id}/resume`);
    return id;
  }
  return { root, env: { ...env, KANBOUNCE_URL: server.url }, post, newCard, withRun };
}

/** Gives an example cards and a folder of its own, and first does whatever it undoes. */
async function prepare({ root, env, post, newCard, withRun }, example: string) {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "task.md"), "Write it.");
  const words = example.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^(["'])(.*)\1$/, "$2"));
  const [name] = words;
  const args: string[] = [];
  const cards: number[] = [];
  for (const word of words) {
    if (CARD.test(word)) {
      cards.push(name === "log" ? withRun : await newCard());
      args.push(word.replace(/\d+|ID/, String(cards.at(-1))));
    } else if (word.startsWith("/")) {
      args.push(word.startsWith("/srv/") ? join(root, "local") : join(cwd, basename(word)));
    } else args.push(PLACEHOLDERS[word] ?? word);
  }
  const [card, parent] = cards;
  if (name === "unblock" || name === "retry") await post(`/cards/${card}/block`, { reason: "Wait." });
  if (name === "unlink") await post(`/cards/${card}/link`, { parent });
  if (name === "undo") await post(`/cards/${card}/complete`);
  if (name === "resume" && card) await post(`/cards/${card}/pause`);
  const fresh = { PATH: env.PATH, HOME: cwd, TMPDIR: cwd, PORT: "0" };
  const own = { init: fresh, demo: fresh, serve: { ...fresh, KANBOUNCE_CONFIG: env.KANBOUNCE_CONFIG } };
  return { args, cwd: name === "ask" ? join(root, "local") : cwd, env: own[name] ?? env };
}

async function run({ args, cwd, env }): Promise<{ worked: boolean; output: string }> {
  const child = spawn(BIN, args, { cwd, env, stdio: ["ignore", "pipe", "pipe"], timeout: 30_000 });
  const sign = UNDER_WAY[args[0]];
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
      if (!child.killed && sign?.test(output)) child.kill();
    });
  }
  const [code] = await once(child, "close");
  return { worked: sign ? sign.test(output) : code === 0, output };
}

test("examples are found in scripts and in sentences", () => {
  const script =
    "```sh\nkanbounce why K1  # a remark\nsudo -iu kanbounce kanbounce init\nnpm link # kanbounce too\n```";
  const prose = "Run `kanbounce list --all`, `kanbounce why` or `kanbounce gone`, and edit `kanbounce.yml`.";
  expect(examplesIn(`${script}\n${prose}`)).toEqual(["why K1", "init", "list --all", "gone"]);
  expect(EXAMPLES).toEqual(expect.arrayContaining(["schedule K12 2h30m", "why K1"]));
});

test("each example of the docs and of --help works with the built command", { timeout: 300_000 }, async () => {
  const site = await openSite();
  for (const example of EXAMPLES) {
    const { worked, output } = await run(await prepare(site, example));
    const refusal = REFUSALS.find(([pattern]) => pattern.test(example))?.[1];
    if (refusal) expect.soft(output, `kanbounce ${example}`).toMatch(refusal);
    else expect.soft(worked, `kanbounce ${example}\n${output}`).toBe(true);
  }
});
