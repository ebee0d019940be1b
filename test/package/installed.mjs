// Tries an installed kanbounce, given the path of its command.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const [bin] = process.argv.slice(2);
const root = join(realpathSync(bin), "../../..");
const read = (path) => readFileSync(join(root, path), "utf8");

const files = readdirSync(root, { recursive: true }).filter((path) => !path.startsWith("node_modules"));
const NEEDED = [
  ...["LICENSE", "README.md", "CHANGELOG.md", ".env.example", "app.yml", "deploy/kanbounce.service"],
  ...["kanbounce.schema.json", "kanbounce.repo.schema.json", "docs/openapi.json"],
];
for (const path of NEEDED) assert(files.includes(path), `${path} is missing`);
for (const path of files) assert.doesNotMatch(path, /^(src|test|\.ci)\b|\.test\.|^dist\/stale\.js$/);

const home = mkdtempSync(join(tmpdir(), "kanbounce-installed-"));
process.on("exit", () => rmSync(home, { recursive: true, force: true }));
const env = { PATH: process.env.PATH, HOME: home, PORT: "0", KANBOUNCE_TOKEN: "the-token" };
const options = { cwd: home, env, encoding: "utf8", timeout: 300_000 };
const run = (args, more = {}) => execFileSync(bin, args, { ...options, env: { ...env, ...more } });

assert.equal(run(["--version"]).trim(), JSON.parse(read("package.json")).version);
assert.match(run(["demo"]), /→ done/);
run(["init"]);
run(["init", "--actions"]);
// The agents that init names may not be installed.
const config = { profiles: { writer: { command: ["true"], sandbox: "none" } }, defaults: { author: "writer" } };
writeFileSync(join(home, "kanbounce.yml"), JSON.stringify(config));

const server = spawn(bin, ["serve"], { ...options, stdio: ["ignore", "pipe", "inherit"] });
const exited = once(server, "exit");
try {
  let url;
  for await (const line of createInterface(server.stdout)) {
    url = JSON.parse(line).url;
    if (url) break;
  }
  assert(url, "serve ended before it listened");
  async function get(path) {
    const response = await fetch(new URL(path, url), { headers: { authorization: "Bearer the-token" } });
    assert.equal(response.status, 200, path);
    return response.text();
  }
  const assets = [...(await get("/")).matchAll(/(?:src|href)="(\/[^"]+)"/g)].map(([, path]) => path);
  assert(assets.includes("/app.js"), "the page loads no script");
  for (const path of [...assets, "/healthz"]) assert.notEqual(await get(path), "", path);
  assert.deepEqual(JSON.parse(await get("/api/v1/openapi.json")), JSON.parse(read("docs/openapi.json")));
  const ask = (...args) => JSON.parse(run([...args, "--json"], { KANBOUNCE_URL: url }));
  assert.deepEqual(ask("list"), []);
  ask("create", "Greet", "--workspace", "scratch", "--paused");
  assert.equal(ask("schedule", "K1", "2h30m").lane, "scheduled");
} finally {
  server.kill();
}
assert.deepEqual(await exited, [0, null]);
console.log(`${files.length} files; demo, init, serve and schedule work`);
