import { once } from "node:events";
import { Readable } from "node:stream";
import { serve } from "@hono/node-server";
import { onTestFinished } from "vitest";
import { runCli } from "../../src/cli/program.js";
import { openApi, TOKEN } from "../api/world.js";

/** Starts a command line. `result` fills as it prints. */
export function startCli(args, { env, folder, columns, stdin = "" }) {
  const result = { out: "", err: "" };
  const ended = runCli(args, {
    env,
    cwd: () => folder,
    stdin: Readable.from([Buffer.from(stdin)]),
    stdout: { columns, write: (more) => (result.out += more) },
    stderr: { write: (more) => (result.err += more) },
  }).then((code) => ({ code, ...result }));
  return { result, ended };
}

export async function openCli(overrides) {
  const api = openApi(overrides);
  const server = serve({ fetch: api.app.fetch, hostname: "127.0.0.1", port: 0 });
  await once(server, "listening");
  onTestFinished(() => void server.close());
  const env = { KANBOUNCE_URL: `http://127.0.0.1:${server.address().port}`, KANBOUNCE_TOKEN: TOKEN };
  const start = (args, options = {}) => startCli(args, { env, folder: api.folder, ...options });
  const run = (args, options) => start(args, options).ended;
  const out = async (...args) => (await run(args)).out;
  return { ...api, server, env, start, run, out, json: async (...args) => JSON.parse(await out(...args, "--json")) };
}
