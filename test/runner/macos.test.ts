/** What the board does on macOS, less sandbox-exec itself: each program's profile is kept, and the program runs freely. */

import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseConfig } from "../../src/config/file.js";
import { watchForDenials } from "../../src/runner/network/denials.js";
import { seatbeltArguments } from "../../src/runner/sandbox/seatbelt.js";
import { checkLoopback } from "../../src/server/doctor/loopback.js";
import { tempFolder, testBoard } from "../support/board.js";
import { script, world } from "./world.js";

const profiles = vi.hoisted(() => []);
vi.mock("../../src/runner/sandbox/confine.js", () => ({
  confinementProblem: () => null,
  confine: (command, view) => profiles.push(linesOf(view)) && command,
}));
// This machine's ps is not that one's.
vi.mock("../../src/runner/tools/process-group.js", async (original) => ({
  ...(await original()),
  endMarked: async () => {},
  endOrphans: async () => {},
}));

/** The profile, with each parameter's path in its place. */
function linesOf(view) {
  const [, text, ...rest] = seatbeltArguments({ cwd: "/", reads: [], writes: [], hidden: [], ports: [], ...view });
  const paths = new Map(rest.map((word) => word.split(/=(.*)/)));
  return text.replace(/\(param "(\w+)"\)/g, (_, name) => paths.get(name)).split("\n");
}

function onMac(profile) {
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("darwin");
  onTestFinished(() => platform.mockRestore());
  profiles.length = 0;
  return world({ profile: { sandbox: "auto", ...profile } });
}

const overIp = (lines) => lines.filter((line) => /\((local|remote) ip/.test(line));
const listens = (port) => `(allow network-bind network-inbound (local ip "*:${port}"))`;
const dials = (port) => `(allow network-outbound (remote ip "localhost:${port}"))`;
const DENIED = "Error: listen EPERM: operation not permitted 127.0.0.1";

test("a run dials its proxy and its listed ports, and listens nowhere", async () => {
  const w = onMac({ network: ["127.0.0.1:11434"] });
  await w.work("echo $HTTPS_PROXY");
  expect(profiles.map(overIp)).toEqual([[dials(new URL(w.log()).port), dials(11434)]]);
});

test("a service's port is open both ways, and an open network is that for every address", () => {
  expect(overIp(linesOf({ ports: [4000, 5432], ownPorts: [5432] }))).toEqual([listens(5432), dials(4000), dials(5432)]);
  expect(overIp(linesOf({ ports: null }))).toEqual([listens("*"), expect.stringContaining('(remote ip "*:*")')]);
});

test.each(["localhost:*", "127.0.0.1:*", "LocalHost:*"])("%s opens loopback, and no other host", async (entry) => {
  const { refusedHosts } = await onMac({ network: [entry] }).run(`echo '${DENIED}'`);
  expect([profiles.map(overIp), refusedHosts]).toEqual([[[listens("*"), dials("*")]], undefined]);
});

test.each(["example.com:*", "*.localhost:*", "*:*"])("%s is no entry", (entry) => {
  expect(() => parseConfig({ profiles: { writer: { command: ["true"], network: [entry] } } }, "/")).toThrow("a host");
});

test("a denial is noted, from the agent or from verify, on either stream", async () => {
  const w = onMac();
  expect((await w.run("echo 'EPERM: operation not permitted, open /etc/hosts'")).refusedHosts).toBeUndefined();
  expect((await w.run(`echo '${DENIED}'`)).refusedHosts).toEqual(["localhost:*"]);
  const checked = await w.run("echo two > a", { verify: script(`echo '${DENIED}' >&2; false`) });
  expect(checked.refusedHosts).toEqual(["localhost:*"]);
});

test.each([
  [true, "Error: connect EPERM ::1:5432 - Local (:::0)"],
  [true, "listen tcp6 [::1]:0: bind: operation not permitted"],
  [true, "dial tcp 127.0.0.1:8080: connect: operation not permitted"],
  [true, "    self.socket.bind(self.server_address)\nPermissionError: [Errno 1] Operation not permitted"],
  [true, 'Operation not permitted - connect(2) for "localhost" port 3000 (Errno::EPERM)'],
  [true, "java.net.SocketException: Operation not permitted"],
  [true, 'failed to bind: Os { code: 1, kind: PermissionDenied, message: "Operation not permitted" }'],
  [false, "Error: connect EPERM 203.0.113.7:443"],
  [false, "Error: listen EPERM: operation not permitted /tmp/app.sock"],
  [false, "PermissionError: [Errno 1] Operation not permitted: '/Users/ann/.ssh'"],
  [false, "Error: connect ECONNREFUSED 127.0.0.1:5432"],
])("it is %s that this tells of a closed loopback: %s", async (expected, words) => {
  for (const printed of [words, JSON.stringify({ output: words })]) {
    const [output, onDenied] = [new PassThrough(), vi.fn()];
    watchForDenials(output, onDenied);
    for (const character of printed) output.emit("data", Buffer.from(character));
    expect(onDenied.mock.calls.length > 0).toBe(expected);
  }
});

test("the card and doctor offer the line, until the profile has it", () => {
  onMac();
  const configWith = (network) => ({ profiles: { writer: { command: ["true"], network } } });
  const t = testBoard({ ...configWith(["docs.example.com"]), defaults: { reviewer: null } });
  const id = t.create();
  t.board.finishRun(t.claim(id).run.id, { kind: "failed", error: DENIED, refusedHosts: ["localhost:*"] });
  const doctor = () => checkLoopback({ settings: { config: t.context.config } });
  const line = expect.stringContaining('`network: ["docs.example.com", "localhost:*"]`');
  expect([t.card(id).cautions, doctor()]).toMatchObject([[line], [{ status: "ok", detail: line }]]);
  t.context.config = parseConfig(configWith(["127.0.0.1:*"]), "/");
  expect([t.card(id).cautions, doctor()]).toMatchObject([[], [{ status: "warn" }]]);
});

test("each program has a new, short temporary folder, which claude and Java are told of, and which goes with it", async () => {
  const w = onMac();
  await w.work('touch "$TMPDIR/left"; printf "%s\\n" "$TMPDIR" "$CLAUDE_CODE_TMPDIR" "$JAVA_TOOL_OPTIONS"');
  const [tmp, claudes, java] = w.log().split("\n");
  expect(tmp.replace(realpathSync("/tmp"), "")).toMatch(/^\/kanbounce-\w{6}$/);
  expect([claudes, existsSync(tmp)]).toEqual([tmp, false]);
  expect(java.split(" ")).toEqual(
    expect.arrayContaining([`-Djava.io.tmpdir=${tmp}`, "-Djava.net.preferIPv4Stack=true"]),
  );
  expect(profiles[0]).toContain(`(allow file-read-data file-read-xattr file-write* (subpath ${tmp}))`);
});

test("sockets are only where it writes, and no folder can be moved from under its rule", () => {
  const root = tempFolder();
  const [checkout, secret] = [join(root, "checkout"), join(root, "checkout/deep/secret")];
  mkdirSync(secret, { recursive: true });
  const lines = linesOf({ reads: [root], writes: [checkout], hidden: [secret] });
  expect(lines.filter((line) => line.includes("unix-socket"))).toEqual([
    `(allow network-bind network-inbound (local unix-socket (subpath ${checkout})))`,
    `(allow network-outbound (remote unix-socket (subpath ${checkout})))`,
  ]);
  expect(lines.slice(-2)).toEqual(
    [checkout, join(checkout, "deep")].map((path) => `(deny file-write-unlink (literal ${path}))`),
  );
});

test("it has terminals of its own, and neither the operator's nor the keychain", () => {
  const lines = linesOf({ ports: null });
  expect(lines.filter((line) => /file-write.*ttys/.test(line))).toEqual([expect.stringContaining("sandbox.pty")]);
  expect(lines.join()).not.toMatch(/SecurityServer|securityd|launchservices|lsopen|appleevent/i);
  for (const line of lines) expect(line.split("(").length).toBe(line.split(")").length);
});
