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

export const demo = command({
  usage: "demo",
  summary: "Play a card from issue to merge, against a stand-in GitHub",
  examples: ["demo"],
  streams: true,
  async run() {
    const { playDemo } = await import("../../demo/demo.js");
    await playDemo();
  },
});
