import { describe, expect, vi } from "vitest";
import { createLocalRunner } from "../../src/runner/local/local.js";
import { MINUTE, skippingClock } from "../support/clock.js";
import { needs } from "../support/needs.js";
import { freePort } from "../support/ports.js";
import { service } from "./service.js";
import { script, sleeper, world } from "./world.js";

const test = needs("bwrap", "curl", "nsenter");

/** It answers with the number of its calls, and exits when it is asked to. */
function counter(port, before = ":") {
  const answer = `(q, r) => q.url === "/exit" ? (console.log("bye"), process.exit(3)) : r.end(String(++n))`;
  const program = `let n = 0; require("http").createServer(${answer}).listen(${port}, "127.0.0.1")`;
  return { run: script(`${before}; exec node -e '${program}'`), port };
}
const gets = (port, count) => `test "$(curl -s http://127.0.0.1:${port})" = ${count}`;

describe.each([
  ["confined", { sandbox: "auto" }],
  ["with an open network", { sandbox: "auto", network: "open" }],
  ["unconfined", {}],
])("%s", (_, profile) => {
  test("services start in order after the setup, afresh for the check, and end with each", {
    tags: "main",
  }, async () => {
    const w = world({ profile });
    const [first, second] = [await freePort(), await freePort()];
    const { command, count } = sleeper();
    const services = [counter(first, `test -e cache; (${command} &)`), counter(second, gets(first, 1))];
    const uses = `${gets(first, 2)}; ${gets(second, 1)}`;
    const work = await w.work(`${uses}; touch b`, { services, setup: ["touch", "cache"], verify: script(uses) });
    expect([work.verified, count()]).toEqual([{ command: expect.any(String), result: "passed" }, 0]);
  });

  test("one that exits stops the run before its agent, with its output", async () => {
    const w = world({ profile });
    const services = [{ run: script("echo no data folder; exit 2"), port: await freePort() }];
    const { kind, error } = await w.run("echo agent", { services });
    expect([kind, w.log()]).toEqual(["refused", "no data folder\n"]);
    expect(error).toMatch(/exited with code 2, and port \d+ does not answer.\n\nno data folder$/);
  });

  test("what a service makes in the checkout is no work, and is gone in the next round", async () => {
    const w = world({ profile });
    const port = await freePort();
    const services = [counter(port, "mkdir data; touch data/first server.log; echo edited >> a")];
    const { work, notes } = await w.run("touch data/later b; echo x > server.log; git add -A; git commit -qm all", {
      services,
    });
    await w.push(work);
    expect(notes).toEqual(["What a service made is not in its work: data/, server.log."]);
    await w.publish("touch c data/again data/meant; git add -f data/meant", { services });
    expect(w.sh("git diff --name-only main card/1")).toBe("b\nc\ndata/meant");
  });
});

test("one that stays silent for a minute stops the run", async () => {
  const clock = skippingClock();
  const w = world({ clock, profile: { sandbox: "auto" } });
  const { command, count } = sleeper();
  const running = w.run("true", { services: [{ run: script(`echo starting; ${command}`), port: 5432 }] });
  await vi.waitFor(() => expect(count()).toBe(1), 20_000);
  clock.skip(MINUTE);
  expect((await running).error).toMatch(/did not answer on port 5432 within a minute.\n\nstarting/);
  expect(count()).toBe(0);
});

test("one that dies under the agent is told of, and does not end the run", async () => {
  const w = world({ profile: { sandbox: "auto" } });
  const { kind, notes } = await w.run("curl -s http://127.0.0.1:8123/exit || sleep 3", { services: [counter(8123)] });
  expect([kind, notes]).toEqual(["finished", [expect.stringMatching(/code 3 while it was needed.\n\nbye$/)]]);
});

test("one that dies under the check, on the base too, leaves the work unchecked", async () => {
  const w = world({ profile: { sandbox: "auto" } });
  const verify = script("curl -s http://127.0.0.1:8123/exit || sleep 3; false");
  const { unchecked } = await w.run("touch b", { services: [counter(8123)], verify });
  expect(unchecked.detail).toMatch(/code 3 while it was needed.\n\nbye/);
});

test("a service has the check's variables and hosts, and none of the agent's", async () => {
  const [listed, other] = [await service(), await service()];
  const profile = { sandbox: "auto", network: [listed.host], setup_env: ["SETUP_ONLY"] };
  const w = world({ profile, variables: { SETUP_ONLY: "x" } });
  const before = `test -n "$T"; test -z "$KANBOUNCE_RESULT$SETUP_ONLY"; test ! -e "$T/home/runs"; test ! -w .git
    curl -s ${listed.url}/service; ! curl -sf --noproxy '' -x "$http_proxy" ${other.url}; ! curl -s ${other.url}`;
  const { kind, refusedHosts } = await w.run(`curl -s ${listed.url}/agent`, { services: [counter(8123, before)] });
  expect([kind, refusedHosts]).toEqual(["finished", [other.host]]);
  expect([listed.heard, other.heard]).toEqual([["/service", "/agent"], []]);
});

test("a port that something else has is never used", async () => {
  const { port, host, heard } = await service();
  for (const profile of [{}, { sandbox: "auto", network: [host] }]) {
    const outcome = await world({ profile }).run(gets(port, 1), { services: [counter(port)] });
    expect(outcome).toMatchObject({
      kind: "refused",
      error: expect.stringContaining(`something else has port ${port}`),
    });
  }
  await world({ profile: { sandbox: "auto" } }).work(gets(port, 1), { services: [counter(port)] });
  expect(heard).toEqual([]);
});

test("without a network of its own, a run waits for the port of another card's", async () => {
  const w = world();
  const port = await freePort();
  const services = [counter(port)];
  const first = w.work(`${gets(port, 1)}; echo has; until test -e "$T/go"; do sleep 0.1; done`, { services });
  await vi.waitFor(() => expect(w.log()).toContain("has"), 20_000);
  const onPhase = (phase) => phase === "port" && w.sh("touch ../go");
  await Promise.all([first, w.work(gets(port, 1), { card: 2, services, onPhase })]);
});

test("work that breaks a service goes back, and its author is let in to mend it", async () => {
  const w = world({ profile: { sandbox: "auto" } });
  const job = { services: [counter(8123, "test ! -e bad || { echo cannot boot; false; }")], verify: ["true"] };
  const { work: kept, faults } = await w.run("touch bad good", job);
  expect(faults).toEqual([expect.stringContaining("cannot boot")]);
  await w.publish("grep -q 'unready.*cannot boot'; rm bad", { ...job, kept });
  expect(w.sh("git diff --name-only main card/1")).toBe("good");
});

test("a service that fails once on the card's work is started again", async () => {
  const w = world();
  const port = await freePort();
  await w.publish("touch b");
  await w.work(gets(port, 1), { services: [counter(port, 'test -e "$T/once" || { touch "$T/once"; false; }')] });
});

test("the next server ends the services that a dead one left", async () => {
  const w = world();
  const { command, count } = sleeper();
  const port = await freePort();
  const running = w.run("echo agent; sleep 100", { services: [counter(port, `(${command} &)`)] });
  await vi.waitFor(() => expect(w.log()).toContain("agent"), 20_000);
  expect(count()).toBe(1);
  await createLocalRunner({ ...w.options, clock: skippingClock() }).release(1);
  expect(count()).toBe(0);
  await running;
});
