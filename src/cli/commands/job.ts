import { command } from "../command.js";

export const job = command({
  usage: "job",
  summary: "In a job on GitHub Actions, claim one run and do it. The agent action calls this",
  examples: ["job"],
  streams: true,
  async run({ process: { env, stdout } }) {
    const { runJob } = await import("../../runner/remote/job.js");
    const cancelled = new AbortController();
    // A runner sends the first, and then the second.
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => cancelled.abort());
    await runJob(env, cancelled.signal, (line) => stdout.write(`${line}\n`));
    return undefined;
  },
});
