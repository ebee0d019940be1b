import { Option } from "commander";
import { command } from "../command.js";

export const serve = command({
  usage: "serve",
  summary: "Run the board: webhooks, the API and the agents",
  examples: ["serve"],
  streams: true,
  async run({ env }) {
    const server = await import("../../server/serve.js");
    await server.serve(env);
  },
});

export const demo = command<{ keep?: true }>({
  usage: "demo",
  summary: "Play a card from issue to merge, against a stand-in GitHub",
  examples: ["demo", "demo --keep"],
  options: [new Option("--keep", "then fill the board, and leave it up for a browser until Ctrl-C")],
  streams: true,
  async run(_session, { keep }) {
    const { playDemo } = await import("../../demo/demo.js");
    await playDemo(keep === true);
  },
});
