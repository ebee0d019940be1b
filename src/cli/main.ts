#!/usr/bin/env node
// The build bundles this into one CommonJS file, which starts in about half the time.
import { runCli } from "./program.js";

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave once it has enough.
    if (error.code === "EPIPE") return;
    if (stream === process.stdout) process.stderr.write(`kanbounce: cannot write the output: ${error.message}\n`);
    process.exit(1);
  });
}

void runCli(process.argv.slice(2), process).then((code) => {
  process.exitCode = code;
});
