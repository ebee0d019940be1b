/** `npm run soak`. It builds a copy of its own, so that work on the sources can go on meanwhile. */

import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { copyFileSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { soak } from "./soak.js";

const PROJECT = resolve(import.meta.dirname, "../..");
const PROGRESS_EVERY = 20;

function count(text) {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1 to 999999999.");
  return Number(text);
}

function buildCopy() {
  const folder = mkdtempSync(join(tmpdir(), "kanbounce-build-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  execFileSync("npx", ["tsc", "--outDir", join(folder, "dist")], { cwd: PROJECT, stdio: "inherit" });
  for (const name of ["package.json", "app.yml"]) copyFileSync(join(PROJECT, name), join(folder, name));
  symlinkSync(join(PROJECT, "node_modules"), join(folder, "node_modules"));
  return folder;
}

const { kills, seed, build } = new Command("npm run soak --")
  .option("--kills <n>", "how often to kill the server", count, 200)
  .option("--seed <n>", "the seed of every choice", count, randomInt(1, 1_000_000))
  .option("--build <folder>", "soak the dist/ in this folder, not a fresh build", (path) => resolve(path))
  .parse()
  .opts();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

console.log(`Seed ${seed}`);
const started = Date.now();
const seconds = () => `${Math.round((Date.now() - started) / 1000)} s`;
const onKill = (done) => done % PROGRESS_EVERY === 0 && console.log(`${done} of ${kills} kills, ${seconds()}`);
const { tally, violations, root } = await soak({ build: build ?? buildCopy(), kills, seed, onKill });
for (const [name, number] of Object.entries(tally)) console.log(`${String(number).padStart(6)}  ${name}`);
for (const violation of violations) console.log(violation);
console.log(`Seed ${seed}: ${violations.length} violations, ${seconds()}`);
if (violations.length > 0) console.log(`The board, the server's log and the record are in ${root}`);
process.exitCode = violations.length > 0 ? 1 : 0;
