import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { parse } from "yaml";
import { Mirror } from "../../src/runner/git/mirror/mirror.js";
import { examine } from "../../src/server/doctor/examine.js";
import { folderWith } from "../config/scratch.js";
import { needs } from "../support/needs.js";

const confined = needs("bwrap");

/** A user's home with these programs, and a `doctor` that gives its findings on a subject. */
function machine(programs = {}, path = []) {
  const home = realpathSync(folderWith());
  for (const [name, text] of Object.entries(programs)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text.replaceAll("~", home), { mode: 0o755 });
  }
  const PATH = [...path.map((folder) => join(home, folder)), dirname(process.execPath), "/usr/bin:/bin"].join(":");
  async function doctor(subjects, config, repo) {
    const file = join(home, "kanbounce.yml");
    writeFileSync(file, JSON.stringify(config).replaceAll("~", home));
    const findings = (await examine({ HOME: home, PATH }, file, repo)).filter(({ subject }) => subjects.test(subject));
    return findings.map(({ status, subject, detail, fix }) =>
      `${status} ${subject}: ${detail} ${fix ?? ""}`.trim().replaceAll(home, "~"),
    );
  }
  return { home, doctor };
}

function repository(files) {
  const cwd = folderWith({ README: "", ...files });
  const commit = "git -c user.name=maintainer -c user.email=maintainer@example.com commit -qm first";
  execFileSync("sh", ["-ec", `git init -qb main; git add .; ${commit}`], { cwd });
  return cwd;
}

const profile = (keys) => ({ command: ["true"], ...keys });
const readsIn = (findings) => findings.flatMap((text) => text.match(/reads: \[.*?\]/g) ?? []);

confined("a program that a run lacks, or gets in another version, comes with a reads line that mends it", async () => {
  const { home, doctor } = machine(
    {
      "my tools/bin/sed": "#!/bin/sh\n",
      "my tools/lib/part": "",
      "my tools/credentials": "",
      "bin/deploy": "#!/bin/sh\n",
      "bin/agent": "#!/bin/sh\n",
      ".goenv/shims/gopls": "#!/bin/sh\n",
      ".cargo/bin/cargo": "#!/bin/sh\n",
      ".cargo/bin/script": "#!~/runtime/bin/shell\n",
      "runtime/bin/shell": "",
      ".rustup/settings.toml": "",
      "app/node_modules/.bin/tsc": "#!/bin/sh\n",
    },
    ["app/node_modules/.bin", "my tools/bin", "bin", ".goenv/shims", ".cargo/bin"],
  );
  symlinkSync("/bin/cat", join(home, "bin/cat"));
  const profiles = (reads) => ({ writer: profile({ command: ["agent"], reads }), critic: profile({ reads }) });
  const found = await doctor(/^toolchains/, { profiles: profiles([]) });
  expect(found).toEqual([
    expect.stringMatching(/^warn toolchains: .* another version, \S+\/sed, in place of ~\/my tools\/bin\/sed\. /),
    expect.stringMatching(/^ok toolchains: .*\ndeploy in ~\/bin: .*\ngopls in .*\nscript in ~\/.cargo\/bin: .*$/),
  ]);
  const reads = readsIn(found).flatMap((line) => parse(line).reads);
  expect(reads).toEqual(["~/my tools/bin", "~/my tools/lib", "~/bin", "~/.goenv", "~/runtime/bin"]);
  expect(await doctor(/^toolchains/, { profiles: profiles(reads) })).toEqual([
    "ok toolchains: A confined run gets every program on PATH.",
  ]);
});

confined("only the profiles that lack a program are named", async () => {
  const { doctor } = machine({ "bin/sed": "#!/bin/sh\n" }, ["bin"]);
  const profiles = { a: profile({ reads: ["~/bin"] }), b: profile(), c: profile(), d: profile({ sandbox: "none" }) };
  expect(await doctor(/^toolchains/, { profiles })).toEqual([expect.stringMatching(/^warn toolchains of b, c: /)]);
});

needs("bwrap", "npm")("the suggestions are tried confined, and only for what is not set", async () => {
  const { doctor } = machine();
  const repo = repository({
    "package.json": '{"scripts": {"test": "echo a warning >&2; echo 1 test failed; test -e built"}}',
  });
  const suggestion = (keys) => doctor(/^suggestion/, { profiles: { writer: profile(keys) } }, repo);
  expect(await suggestion({ setup: "touch built" })).toEqual([
    expect.stringContaining("suggest `verify: npm test`. That succeeded on this machine, confined."),
  ]);
  expect(await suggestion({ setup: "true" })).toEqual([expect.stringMatching(/That failed.*\n1 test failed/s)]);
  expect(await suggestion({ setup: "true", verify: "true" })).toEqual([]);
});

test("the settings of a local repository are asked for where they are read", async () => {
  const { doctor } = machine();
  const repo = repository({
    ".github/kanbounce.yml": "verify: make check\n",
    "package.json": '{"scripts": {"test": "true"}}',
  });
  const profiles = { writer: profile({ sandbox: "none", setup: "true" }) };
  expect(await doctor(/^(repository settings|suggestion)/, { profiles }, repo)).toEqual([
    expect.stringMatching(/^warn repository settings: .* is not read in a local repository.*under `defaults`/s),
    expect.stringMatching(/^warn suggestion: .*under `defaults` in kanbounce.yml, or on/s),
  ]);
});

test("the reviewer's setup is tried, unless that would be the author's trial again", async () => {
  const { home, doctor } = machine();
  const repo = repository();
  const setup = "echo ran >> ~/runs";
  async function tried(critic, reviewer = "critic") {
    writeFileSync(join(home, "runs"), "");
    const profiles = { writer: profile({ sandbox: "none", setup }), critic: profile({ sandbox: "none", ...critic }) };
    const found = await doctor(/^reviewer/, { profiles, defaults: { author: "writer", reviewer } }, repo);
    return [readFileSync(join(home, "runs"), "utf8").split("\n").length - 1, ...found];
  }
  expect(await tried({ setup, verify: "false" })).toEqual([1]);
  expect(await tried({ setup: "false" }, "@maintainer")).toEqual([1]);
  expect(await tried({ setup, env: ["PATH"], verify: "false" })).toEqual([2, expect.stringMatching(/^ok reviewer/)]);
  expect(await tried({})).toEqual([1, expect.stringContaining("no setup command")]);
  expect(await tried({ setup: "echo no such tool; false" })).toEqual([
    1,
    expect.stringMatching(/^fail reviewer critic: The setup command exited with code 1:\nno such tool /),
  ]);
});

test("a file with more lessons than a prompt has room for wants pruning", async () => {
  const { doctor } = machine();
  const lessons = (count) =>
    Array.from({ length: count }, (_, at) => `- Lesson ${at} is one of those that fill the file.\n`);
  const found = (count) =>
    doctor(/^lessons/, { profiles: {} }, repository({ ".github/kanbounce/lessons.md": lessons(count).join("") }));
  expect([await found(20), await found(200)]).toEqual([
    [],
    [expect.stringMatching(/^warn .*wants pruning.*200 lessons/)],
  ]);
});

test("a repository is fetched once, however many trials it gets", async () => {
  const fetch = vi.spyOn(Mirror.prototype, "fetch");
  onTestFinished(() => fetch.mockRestore());
  const profiles = { writer: profile({ sandbox: "none" }), critic: profile({ sandbox: "none", setup: ["true"] }) };
  const config = { profiles, defaults: { author: "writer", reviewer: "critic" } };
  expect(await machine().doctor(/^(checkout|reviewer critic)/, config, repository())).toEqual([
    expect.stringMatching(/^ok checkout: main was checked out/),
    expect.stringMatching(/^ok reviewer critic: It started/),
  ]);
  expect(fetch).toHaveBeenCalledTimes(1);
});
