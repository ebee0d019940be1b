/** `npm run bench`. Everything is on loopback, in a temporary folder, and ends with this process. */

import { availableParallelism, cpus, loadavg } from "node:os";
import { Command, Option } from "commander";
import { endAll } from "./processes.mjs";
import { progress, showRow } from "./report.mjs";
import { crowd } from "./rows/crowd.mjs";
import { acks, burst } from "./rows/deliveries.mjs";
import { idle } from "./rows/idle.mjs";
import { large } from "./rows/large.mjs";
import { list } from "./rows/list.mjs";
import { project } from "./rows/project.mjs";
import { quota } from "./rows/quota.mjs";
import { calls, start } from "./rows/rounds.mjs";
import { history, size } from "./rows/size.mjs";

const ROWS = { start, crowd, large, project, acks, burst, size, history, calls, quota, idle, list };

const { only } = new Command("npm run bench --")
  .addOption(new Option("--only <row...>", "measure only these").choices(Object.keys(ROWS)))
  .parse()
  .opts();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));

const names = only ?? Object.keys(ROWS);
const machine = `${availableParallelism()} cores, ${cpus()[0].model}, ${process.platform} ${process.arch}`;
console.log(`Node ${process.version}; ${machine}; load ${loadavg()[0].toFixed(1)}`);
const missed = [];
for (const [index, name] of names.entries()) {
  const say = (step) => progress(`[${index + 1}/${names.length}] ${name}: ${step}`);
  say("starting");
  const figures = await ROWS[name].measure(say);
  await endAll();
  showRow(name, ROWS[name].title, figures);
  if (figures.some(({ met }) => met === false)) missed.push(name);
}
const verdict = missed.length > 0 ? `Missed: ${missed.join(", ")}` : "Every target is met";
console.log(`\n${verdict}. It took ${Math.round(process.uptime())} s.`);
process.exitCode = missed.length > 0 ? 1 : 0;
