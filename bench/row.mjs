/** Measures one row for main.mjs. Everything is on loopback, in a temporary folder, and ends with this process. */

import { endAll } from "./processes.mjs";
import { progress, showRow } from "./report.mjs";
import { ROWS } from "./rows/index.mjs";

const name = process.argv[2];
const { title, measure } = await ROWS[name]();
const figures = [];
const say = (step) => progress(`${name}: ${step}`);

let finishing;
async function showAndExit(error) {
  if (error) console.error(error);
  showRow(name, title, error ? [...figures, { what: "FAILED", found: error.message }] : figures);
  if (figures.some(({ met }) => met === false)) process.send("missed");
  await endAll();
  process.exit(error ? 1 : 0);
}
const finish = (error) => (finishing ??= showAndExit(error));

process.on("uncaughtException", finish);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => finish(new Error("It was stopped.")));

say("starting");
// A row that yields its figures one by one keeps those from before a failure.
for await (const figure of await measure(say)) figures.push(figure);
finish();
