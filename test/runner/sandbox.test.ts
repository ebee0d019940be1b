import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { localHost } from "../../src/dispatch/host.js";
import { seatbeltArguments } from "../../src/runner/sandbox/seatbelt.js";
import { needs } from "../support/needs.js";
import { DETACHED, sleeper, world } from "./world.js";

const confined = needs("bwrap");
const onLinux = test.runIf(process.platform === "linux");
const profile = { sandbox: "auto" };

confined("a confined agent has git, its own home and /tmp, and the hosts that are listed", async () => {
  const server = createServer((_request, response) => response.end("answer"));
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close());
  const w = world({ profile: { ...profile, network: [`127.0.0.1:${server.address().port}`] } });
  await w.publish(`git log -1 --format=%s main; touch b ~/kept /tmp/lost /var/tmp/lost; git add b; git commit -qm own
    node -e 'fetch("http://127.0.0.1:${server.address().port}").then((r) => r.text()).then(console.log)'
    cat /etc/resolv.conf > /dev/null; test "$(id -u)" != 0; grep -q 'CapEff:.0*$' /proc/self/status`);
  expect(w.log()).toBe("first\nanswer\n");
  expect(w.files()).toContain("b");
  await w.work("test -e ~/kept; test ! -e /tmp/lost; test ! -e /var/tmp/lost");
  await w.work("test ! -e ~/kept", { role: "reviewer" });
});

confined("hidden files stay hidden inside a folder that is read, and nothing else can be written", async () => {
  const w = world({ profile, hidden: ["shared/.env", "shared/keys"] });
  w.sh("cd ..; mkdir -p shared/keys; for f in shared/.env shared/keys/k shared/open; do echo $f > $f; done");
  w.sh("ln -s shared ../link");
  await w.work("touch other", { card: 2 });
  const reads = [join(w.root, "link"), w.root, w.home];
  await w.work(
    `cd "$T"; for f in link/open shared/.env link/keys/k .gitconfig home/cards/2/author/a home/mirrors/k.git/config \
      home/runs/2/start.json /etc/shadow; do if cat $f > /dev/null 2>&1; then echo read $f; fi; done
    for f in shared /usr /etc home/mirrors/k.git/objects /proc/sys/kernel/hostname; do
      if test -w $f; then echo write $f; fi
    done`,
    { profile: { reads } },
  );
  expect(w.log()).toBe("read link/open\n");
});

confined("a program under the operator's home brings its package and interpreter, and no more", async () => {
  const w = world({ profile });
  w.sh(`cd ..; p=lib/node_modules/tool; mkdir -p bin $p runtime/bin runtime/lib; echo hello > $p/data
    cp /bin/sh runtime/bin/own-shell; touch runtime/lib/part runtime/credentials; ln -s ../runtime/bin/own-shell bin
    printf '#!/usr/bin/env own-shell\ncd "$T"; cat %s/data; ls -A . runtime' $p > $p/cli; chmod +x $p/cli
    ln -s ../$p/cli bin/tool`);
  await w.work("", { command: ["tool"] });
  expect(w.log()).toBe("hello\n.:\nbin\nhome\nlib\nruntime\n\nruntime:\nbin\nlib\n");
});

confined("setup is confined too", async () => {
  const w = world({ profile });
  await w.work("test -e cache", { setup: ["sh", "-ec", 'test ! -e "$T/.gitconfig"; touch cache'] });
});

confined("no process outlives a confined run, however it ends", async () => {
  const w = world({ profile });
  const { command, count } = sleeper();
  const script = `${DETACHED} env -i ${command}`;
  await w.work(script);
  expect(count()).toBe(0);
  const stop = new AbortController();
  const running = w.run(`${script}; trap '' TERM; ${command}`, { signal: stop.signal });
  await vi.waitFor(() => expect(count()).toBe(2), 20_000);
  stop.abort();
  expect([(await running).kind, count()]).toEqual(["interrupted", 0]);
});

test("the profile for macOS denies by default, and lets deeper paths overrule outer ones", () => {
  const root = realpathSync(world().root);
  const [home, checkout] = [join(root, "my repo"), join(root, "my repo/sub")];
  const [, text, ...rest] = seatbeltArguments({
    cwd: checkout,
    reads: [root],
    writes: [checkout],
    hidden: [home],
    ports: [4000],
  });
  expect(text.match(/.*remote ip.*/g)).toEqual(['(allow network-outbound (remote ip "localhost:4000"))']);
  const rulesOf = (path) => {
    const [name] = rest.find((word) => word.endsWith(`=${path}`)).split("=");
    return text.split("\n").filter((line) => line.includes(`"${name}"`) && / file-.*subpath/.test(line));
  };
  const rules = [root, home, checkout].flatMap(rulesOf);
  expect(rules.map((rule) => rule.split(" (")[0])).toEqual([
    "(allow file-read-data file-read-xattr",
    "(deny file-write*",
    "(deny file-read-data file-read-xattr file-write*",
    "(allow file-read-data file-read-xattr file-write*",
  ]);
  expect(text.split("\n").filter((line) => rules.includes(line))).toEqual(rules);
  expect(text).toMatch(/^\(version 1\)\n\(deny default\)/);
  expect(text).not.toContain(root);
});

function preflight() {
  const bin = join(world().root, "bin");
  mkdirSync(bin);
  const host = localHost(undefined, { PATH: bin });
  return {
    install: (name, script, mode = 0o755) => writeFileSync(join(bin, name), `#!/bin/sh\n${script}`, { mode }),
    problem: (keys) => host.profileProblem({ agent: null, command: ["/bin/sh"], env: ["UNSET"], ...profile, ...keys }),
  };
}

onLinux.each([
  ["No permissions to create new namespace", "user.max_user_namespaces"],
  ["setting up uid map: Permission denied", "Ubuntu 24.04"],
  ["Cannot mount proc on /newroot/proc: Operation not permitted", "systempaths=unconfined"],
])("preflight explains %s, until confinement has worked once", (words, fix) => {
  const { install, problem } = preflight();
  expect(problem().remedy).toContain("apt install bubblewrap");
  install("bwrap", `echo 'bwrap: ${words}' >&2; exit 1`);
  expect(problem()).toEqual({ detail: expect.stringContaining(words), remedy: expect.stringContaining(fix) });
  install("bwrap", "exit 0");
  expect(problem()).toBeNull();
  install("bwrap", "exit 1");
  expect(problem()).toBeNull();
});

test("preflight names a program that is missing or not executable, and a missing credential", () => {
  const { install, problem } = preflight();
  const keys = { sandbox: "none", command: ["agent"] };
  expect(problem(keys).detail).toContain("agent was not found");
  install("agent", "", 0o644);
  expect(problem(keys).detail).toContain("not executable");
  expect(problem({ sandbox: "none" })).toBeNull();
  expect(problem({ sandbox: "none", agent: "codex" }).detail).toContain("no API key");
});
