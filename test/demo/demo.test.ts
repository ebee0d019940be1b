// These run the built code, since the scripted agent is a program of its own.
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { Screen } from "../../dist/demo/screen.js";
import { openStage } from "../../dist/demo/stage.js";
import { Witness } from "../../dist/demo/witness.js";

const CLI = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

/** A user whose own settings would break the demo if it read them. */
function user() {
  const home = mkdtempSync(join(tmpdir(), "demo-user-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const temp = join(home, "tmp");
  mkdirSync(temp);
  writeFileSync(join(home, ".env"), "PORT=none\nAPP_ID=none\n");
  writeFileSync(join(home, ".gitconfig"), "[not a config\n");
  writeFileSync(join(home, "kanbounce.yml"), "profiles: [\n");
  const files = () => readdirSync(home, { recursive: true }).sort();
  const demo = (env = {}) =>
    execa(process.execPath, [CLI, "demo"], {
      cwd: home,
      env: { PATH: process.env.PATH, HOME: home, TMPDIR: temp, ...env },
      extendEnv: false,
      reject: false,
    });
  return { temp, files, before: files(), demo };
}

function recordedScreen(out = {}) {
  const written = [];
  return { screen: new Screen({ ...out, write: (text) => written.push(text) }), text: () => written.join("") };
}

test("the demo plays the whole story, heeds none of the user's settings, and leaves nothing behind", async () => {
  let proxied = 0;
  const proxy = createServer((socket) => {
    proxied += 1;
    socket.destroy();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void proxy.close());
  const url = `http://127.0.0.1:${proxy.address().port}`;
  const { demo, files, before } = user();

  const { exitCode, stdout, stderr } = await demo({ http_proxy: url, HTTP_PROXY: url, ALL_PROXY: url });

  expect({ exitCode, stderr, proxied }).toEqual({ exitCode: 0, stderr: "", proxied: 0 });
  let rest = stdout;
  for (const step of [
    /stand-ins/,
    /labels issue #1/,
    /opens pull request #2 +→ review/,
    /critic +src\/slug.js:4: .*"hello-world-"/,
    /bounces the card to its author, round 1 +→ ready/,
    /approves \w{7} +→ acceptance/,
    /held by active_pr[\s\S]*kanbounce route K1/,
    /routes the feedback to the author, writer/,
    /delivers (\w{7}): Drop apostrophes[\s\S]*resolved:\n.*maintainer.*\n.*kanbounce\[bot\] +\*\*Fixed in \1/,
    /Merge it[\s\S]*slug.test.js` passes with the change, and fails without it/,
    /→ done/,
    /lessons.md in #3:[\s\S]*- Titles are not only ASCII.*\[source\].*issuecomment-/,
    /merges #3[\s\S]*From the prompt[\s\S]*Lessons from earlier reviews[\s\S]*- Titles are not only ASCII/,
    /409: The profile "writer" has no skill "house-stlye"/,
    /K1 is done: 1 pull request, 8 agent runs, 3 of 3 feedback items answered\.$/,
  ]) {
    expect(rest).toMatch(step);
    rest = rest.slice(rest.search(step));
  }
  const withoutCommit = (lines) =>
    lines
      .join("\n")
      .replace(/^On \w{7}:/m, "")
      .replace(/^\s*\n/gm, "")
      .trim();
  const quoted = (text, mark) => text.split("\n").flatMap((line) => (mark.test(line) ? line.replace(mark, "") : []));
  expect(withoutCommit(quoted(readFileSync("README.md", "utf8"), /^> ?/))).toBe(
    withoutCommit(quoted(stdout.match(/^6\..*^7\./ms)[0], /^ {2}│ ?/)),
  );
  expect(stdout).not.toContain("\u001b");
  expect(files()).toEqual(before);

  const merged = stdout.match(/export function slugify[\s\S]*?│ }/)[0].replaceAll("│", "");
  const slugify = new Function(`return ${merged.replace("export ", "")}`)();
  expect(slugify("What's new at the Café?")).toBe("whats-new-at-the-cafe");
});

test("an interrupted demo exits 1 and cleans up", async () => {
  const { demo, files, before } = user();
  const running = demo();
  for await (const line of running.iterable({ preserveNewlines: true })) {
    if (line.includes("fresh checkout")) running.kill("SIGINT");
  }
  expect(await running).toMatchObject({ exitCode: 1, stderr: "kanbounce: The demo was interrupted." });
  expect(files()).toEqual(before);
});

test("without git the demo exits 1, tells no story and cleans up", async () => {
  const { demo, files, before, temp } = user();
  const { exitCode, stdout, stderr } = await demo({ PATH: temp });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/git/);
  expect(stdout).not.toMatch(/^1\./m);
  expect(files()).toEqual(before);
});

test("a step that does not happen is an error, and is not narrated", async () => {
  const { server, repo, github, close } = await openStage();
  onTestFinished(close);
  const { screen, text } = recordedScreen();
  github.webhooks.hold();
  repo.openIssue("maintainer", { title: "Never heard of", labels: ["kanbounce"] });

  const witness = new Witness(server.board, screen, new AbortController().signal, 100);

  await expect(witness.follows("created")).rejects.toThrow("The demo waited 0.1 s for the events created.");
  expect(text()).toBe("");
});

test.each([[{ isTTY: true, hasColors: () => false }], [{ isTTY: false }]])(
  "output that cannot show colour gets none: %o",
  (out) => {
    const { screen, text } = recordedScreen(out);
    screen.line({ who: "board", text: "opens a pull request" });
    expect(text()).toBe("  board       opens a pull request\n");
  },
);
