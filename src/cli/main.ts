#!/usr/bin/env node
import { runCli } from "./program.js";

for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    // A reader such as `head` may leave once it has enough.
    if (error.code === "EPIPE") return;
    if (stream === process.stdout) process.stderr.write(`kanbounce: cannot write the output: ${error.message}\n`);
    process.exit(1);
  });
}

process.exitCode = await runCli(process.argv.slice(2), process);
