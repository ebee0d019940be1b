// Stands in for an agent's program: records how it was started, then plays the next scene of its script.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";

const [scriptPath, ...args] = process.argv.slice(2);
const script = JSON.parse(readFileSync(scriptPath, "utf8"));
const { events = [], shell = "true", exit = 0 } = script.scenes.shift();
const saw = execSync(shell, { encoding: "utf8" });
script.starts.push({ args, env: process.env, input: readFileSync(0, "utf8"), saw });
writeFileSync(scriptPath, JSON.stringify(script));
for (const event of events) console.log(typeof event === "string" ? event : JSON.stringify(event));
process.exitCode = exit;
