/** `npm run bench`. Each row has a process of its own, so that one that fails costs no other its figures. */

import { execFileSync, fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, cpus, loadavg } from "node:os";
import { Command, Option } from "commander";
import { ROWS } from "./rows/index.mjs";

const LONGEST_ROW_MS = 30 * 60_000;

const { only: names = Object.keys(ROWS) } = new Command("npm run bench --")
  .addOption(new Option("--only <row...>", "measure only these").choices(Object.keys(ROWS)))
  .parse()
  .opts();

let child;
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
process.on("exit", () => child?.kill());

const machine = `${availableParallelism()} cores, ${cpus()[0].model}, ${process.platform} ${process.arch}`;
const git = execFileSync("git", ["--version"], { encoding: "utf8" }).trim();
console.log(`Node ${process.version}; ${git}; ${machine}; load ${loadavg()[0].toFixed(1)}`);
const [missed, failed] = [[], []];
for (const name of names) {
  child = fork(new URL("row.mjs", import.meta.url), [name], { timeout: LONGEST_ROW_MS });
  child.on("message", () => missed.push(name));
  const [code] = await once(child, "close");
  if (code !== 0) failed.push(name);
}
const faults = Object.entries({ Missed: missed, Failed: failed }).flatMap(([fault, rows]) =>
  rows.length > 0 ? `${fault}: ${rows.join(", ")}` : [],
);
console.log(`\n${faults.join(". ") || "Every target is met"}. It took ${Math.round(process.uptime())} s.`);
process.exitCode = faults.length > 0 ? 1 : 0;
