import { once } from "node:events";
import { boardOf, openLibrary } from "../boards.mjs";
import { startNode } from "../processes.mjs";
import { median, ms, timed } from "../report.mjs";
import { CLI, Server } from "../site.mjs";

const SAMPLES = 15;
const LONGEST_MS = 300;

export const list = {
  title: "`kanbounce list`, on a board of 100 cards",
  async measure() {
    const home = boardOf(100);
    const { board, store } = openLibrary(home);
    board.pauseAll(true);
    store.close();
    const { env } = await new Server({ home }).start();
    const timeNode = (...args) =>
      timed(async () => {
        const [code] = await once(startNode(args, { env, stdio: ["ignore", "ignore", "inherit"] }), "exit");
        if (code !== 0) throw new Error(`node ${args.join(" ")} exited with ${code}.`);
      });
    const [own, base] = [[], []];
    for (let n = 0; n < SAMPLES; n++) {
      own.push(await timeNode(CLI, "list"));
      base.push(await timeNode("-e", ""));
    }
    const found = `${ms(median(own))}; node -e "" ${ms(median(base))}`;
    return [{ what: "start to exit", found, target: `under ${ms(LONGEST_MS)}`, met: median(own) < LONGEST_MS }];
  },
};
