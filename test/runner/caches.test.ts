/** Which setups are trusted, and what later homes get from them. */

import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { LIMITS } from "../../src/core/tools/limits.js";
import { needs } from "../support/needs.js";
import { service } from "./service.js";
import { script, world } from "./world.js";

const test = needs("bwrap", "curl");
const HAS_PACKAGE = "grep -qx hello ~/.cache/tool/package";

/** The server's own proxy is the test's, so a host that is let through ends there. */
async function project({ from = "registry.npmjs.org", profile, variables } = {}) {
  const { url, heard } = await service();
  for (const name of ["http_proxy", "https_proxy"]) vi.stubEnv(name, url);
  onTestFinished(() => void vi.unstubAllEnvs());
  const w = world({ profile: { sandbox: "auto", ...profile }, variables });
  const fetch = (name) =>
    `test -e ~/.cache/tool/${name} || curl -sf --create-dirs -o ~/.cache/tool/${name} http://${from}/${name}`;
  const job = { trustsBase: true, setup: script(`${fetch("package")}; test ! -e more || { ${fetch("more")}; }`) };
  const caches = join(w.home, "mirrors/k.git/caches");
  const kept = (path = "") => join(caches, readdirSync(caches)[0], path);
  return { w, job, heard, fetch, caches, kept };
}

test("later homes have a private copy, and a card that rests has only its agent's own files", {
  tags: "main",
}, async () => {
  const { w, job, heard, kept } = await project();
  const agent = `${HAS_PACKAGE}; test "$(stat -c %h ~/.cache/tool/package)" = 1; touch b
    echo poisoned > ~/.cache/tool/package; echo planted > ~/.cache/tool/planted; echo round >> ~/.cache/notes`;
  const verify = script(`${HAS_PACKAGE}; test ! -e ~/.cache/notes; test ! -e ~/.cache/tool/planted; rm -r ~/.cache`);
  expect(await w.publish(agent, { ...job, verify })).toMatchObject({ kind: "pushed" });
  await w.work(agent, job);
  await w.work(HAS_PACKAGE, { ...job, role: "reviewer", setup: null });
  await w.work(`test ! -e ~/.cache/notes; test ! -e ~/.cache/tool/planted; ${HAS_PACKAGE}`, { ...job, card: 2 });

  expect(heard).toHaveLength(1);
  expect(readdirSync(kept("home/.cache/tool"))).toEqual(["package"]);
  expect(readdirSync(join(w.home, "cards/1/author.home/.cache"))).toEqual(["notes"]);
  expect(readFileSync(join(w.home, "cards/1/author.home/.cache/notes"), "utf8")).toBe("round\nround\n");
  expect(readdirSync(join(w.home, "cards/1/reviewer.home/.cache"))).toEqual([]);
});

test("a link into the home, and a folder that may not be written, work in each copy", async () => {
  const { w, job, heard, fetch } = await project();
  const setup = script(`${fetch("package")}; test -L ~/link || ln -s ~/.cache/tool ~/link; chmod a-w ~/.cache/tool`);
  for (const card of [1, 2]) await w.work("grep -qx hello ~/link/package", { ...job, setup, card });
  expect(heard).toHaveLength(1);
});

test("no setup is trusted that an agent's files could reach", async () => {
  const { w, job, caches } = await project();
  const setup = script("test ! -e ~/own; test ! -e cache || touch ~/poison; test ! -e b || touch ~/poison");
  await w.run("touch cache ~/own; exit 1", { ...job, setup });
  await w.publish("test -e ~/poison; test -e ~/own; touch b", { ...job, setup, verify: ["true"] });
  await w.work("test -e ~/poison", { ...job, setup, role: "reviewer" });
  await w.work("test ! -e ~/poison", { ...job, setup, card: 2, branch: { ...w.branch, cardId: 2, name: "card/2" } });

  rmSync(caches, { recursive: true });
  const onAnother = { ...w.branch, cardId: 3, name: "card/3", base: "card/1" };
  await w.work("true", { ...job, card: 3, branch: onAnother, trustsBase: false });
  expect(existsSync(caches)).toBe(false);
});

test("a commit that only a merge brought to the base is not trusted", async () => {
  const { w, job, caches } = await project();
  await w.publish("touch b");
  w.sh("git merge -q --no-ff -m merged card/1");
  await w.work("true", { ...job, role: "reviewer" });
  expect(existsSync(caches)).toBe(false);
});

test("only a trusted setup reaches the hosts that package managers are sent on to", async () => {
  const { w, job, heard } = await project({ from: "nodejs.org" });
  const outcome = await w.run("curl -s http://nodejs.org/agent; touch b", { ...job, verify: script(HAS_PACKAGE) });
  expect(outcome).toMatchObject({ refusedHosts: ["nodejs.org"], work: { verified: { result: "passed" } } });

  const { unchecked, faults, work } = await w.run("touch more", { ...job, card: 2, verify: ["true"] });
  expect([unchecked.detail, faults]).toEqual([expect.stringContaining("was refused `nodejs.org`"), []]);
  expect(await w.run("true", { ...job, card: 2, kept: work })).toMatchObject({ kind: "refused" });
  expect(heard).toEqual(["http://nodejs.org/package"]);
});

test("a card that never stood on the base has the base's setup fetch for it", async () => {
  const { w, job, heard } = await project({ from: "nodejs.org" });
  await w.publish("touch b");
  await w.work(HAS_PACKAGE, { ...job, role: "reviewer" });
  expect(heard).toHaveLength(1);
});

test.each([
  ["a cut file", (kept) => truncateSync(kept("home/.cache/tool/package"), 2)],
  ["other bytes", (kept) => writeFileSync(kept("home/.cache/tool/package"), "jello")],
  ["no seal", (kept) => rmSync(kept("seal"))],
  ["no files", (kept) => rmSync(kept("home"), { recursive: true })],
  [
    "a file for its folder",
    (kept) => [kept()].map((path) => [rmSync(path, { recursive: true }), writeFileSync(path, "")]),
  ],
])("a cache with %s costs one download", async (_, damage) => {
  const { w, job, heard, kept } = await project();
  await w.work("true", job);
  damage(kept);
  for (const card of [2, 3]) await w.work(HAS_PACKAGE, { ...job, card });
  expect(heard).toHaveLength(2);
});

test("a setup that cannot bear its own leavings is run again in an empty home", async () => {
  const { w, job } = await project();
  const again = { ...job, setup: script("mkdir ~/data"), verify: script("test -d ~/data") };
  for (const card of [1, 2]) expect((await w.work("touch b", { ...again, card })).verified.result).toBe("passed");
});

test("a setup that fails or is killed keeps nothing, and its retry is trusted", async () => {
  const { w, job, caches, fetch } = await project({ from: "nodejs.org" });
  const stop = new AbortController();
  const setup = script(`${fetch("package")}; touch cache; echo fetched; sleep 100`);
  const running = w.run("true", { ...job, setup, signal: stop.signal });
  await vi.waitFor(() => expect(w.log()).toContain("fetched"), 20_000);
  stop.abort();
  expect((await running).kind).toBe("interrupted");
  expect((await w.run("true", { ...job, setup: script("touch ~/half; false") })).kind).toBe("failed");
  expect([existsSync(caches), readdirSync(join(w.home, "cards/1/author.home"))]).toEqual([false, []]);
  await w.work(`test ! -e cache; ${HAS_PACKAGE}`, job);
});

test("a home past the limit is not kept, and the run says so", async () => {
  const { w, job, caches } = await project();
  const { kind, notes } = await w.run("true", {
    ...job,
    setup: script(`truncate -s ${LIMITS.cacheBytes + 1} ~/large`),
  });
  expect([kind, notes]).toEqual(["finished", [expect.stringContaining("past the limit")]]);
  expect(existsSync(caches) ? readdirSync(caches) : []).toEqual([]);
});

test("profiles with other variables, a fork's review and an unconfined profile share nothing", async () => {
  const { w, job, heard } = await project({ variables: { TOKEN: "made-up-token" } });
  await w.work("true", job);
  const lacks = "test ! -e ~/.cache/tool";
  await w.work(lacks, { ...job, card: 2, setup: null, profile: { env: ["T", "TOKEN"] } });
  await w.work(lacks, { ...job, card: 3, setup: null, role: "reviewer", distrusted: true });
  await w.work(lacks, { ...job, card: 4, setup: null, profile: { sandbox: "none" } });
  expect(heard).toHaveLength(1);
});

test("with setup_env the cache goes only to later setups", async () => {
  const { w, job, heard } = await project({ variables: { TOKEN: "made-up-token" }, profile: { setup_env: ["TOKEN"] } });
  const lacks = "test ! -e ~/.cache/tool";
  for (const card of [1, 2]) {
    const work = await w.work(`${lacks}; touch b`, { ...job, card, verify: script(lacks) });
    expect(work.verified.result).toBe("passed");
  }
  await w.work(lacks, { ...job, card: 3, setup: null });
  expect(heard).toHaveLength(1);
});

test("a setup with variables does not run on the work of the card below", async () => {
  const { w } = await project({ variables: { TOKEN: "made-up-token" }, profile: { setup_env: ["TOKEN"] } });
  await w.publish("touch by-agent");
  const branch = { ...w.branch, cardId: 2, name: "card/2", base: "card/1", trustedBase: "main" };
  await w.work("test -e by-agent; test -e cache", {
    card: 2,
    branch,
    setup: script("test ! -e by-agent; touch cache"),
  });
});

test("a sealed agent has the downloads in each round, whether or not the cache is still there", async () => {
  const { w, job, heard, caches } = await project();
  const sealed = { ...job, sealed: true };
  await w.publish(`${HAS_PACKAGE}; touch b ~/own`, sealed);
  await w.work(`${HAS_PACKAGE}; test -e ~/own`, sealed);
  expect(heard).toHaveLength(1);
  rmSync(caches, { recursive: true });
  await w.work(`${HAS_PACKAGE}; test -e ~/own`, sealed);
  expect(heard).toHaveLength(2);
});
