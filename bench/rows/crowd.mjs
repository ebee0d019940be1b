/** A browser here is the calls that the page makes. Twenty real ones would measure Chromium. */

import { setTimeout as sleep } from "node:timers/promises";
import { residentMb, until } from "../processes.mjs";
import { median, ms, number, quantile } from "../report.mjs";
import { Server, TOKEN } from "../site.mjs";

const [AGENTS, BROWSERS] = [50, 20];
const [WARM_UP_S, WINDOW_S] = [20, 60];
const MOST_P99_MS = 100;
/** Of the 300 MB that the agents print in the window, the server may not seem to keep a tenth. */
const MOST_GROWTH_MB = 30;

/** Ten times a second, a message and a command with 10 KB of output, as Claude Code tells them. */
const SCRIPT = `let n = 0;
const line = (type, part) => JSON.stringify({ type, message: { role: type, content: [part] } }) + "\\n";
setInterval(() => {
  const id = "call-" + n++;
  process.stdout.write(
    line("assistant", { type: "text", text: "Running the tests again." }) +
      line("assistant", { type: "tool_use", id, name: "Bash", input: { command: "npm test" } }) +
      line("user", { type: "tool_result", tool_use_id: id, content: "ok: the widget counts to five\\n".repeat(320) }),
  );
}, 100);`;

/** Every other one watches the board, and the rest a card each. Each call's time goes to `note`. */
async function watch(server, n, note, signal) {
  const headers = { authorization: `Bearer ${TOKEN}` };
  const stream = await fetch(`${server.url}/api/v1/events`, { headers, signal });
  stream.body.pipeTo(new WritableStream()).catch(() => {});
  async function call(path) {
    const began = performance.now();
    const text = await server.call(`/api/v1${path}`);
    note(performance.now() - began);
    return JSON.parse(text);
  }
  await sleep((n * 1000) / BROWSERS);
  for (let query = "tail=1048576"; !signal.aborted; ) {
    if (n % 2 === 1) {
      await call("/board");
      await sleep(2500);
      continue;
    }
    const { next, more } = await call(`/cards/${n + 1}/transcript?${query}`);
    query = `from=${next}`;
    if (!more) await sleep(1000);
  }
}

async function withBrowsers(server, meanwhile) {
  const [times, ending] = [[], new AbortController()];
  const browsers = Array.from({ length: BROWSERS }, (_, n) =>
    watch(server, n, (time) => times.push(time), ending.signal),
  );
  await meanwhile(times);
  ending.abort();
  await Promise.all(browsers);
  return times;
}

export const crowd = {
  title: `${AGENTS} agents at once, each printing 100 KB a second, with ${BROWSERS} browsers watching`,
  async measure(say) {
    const profiles = { writer: { command: [process.execPath, "-e", SCRIPT], sandbox: "none" } };
    const server = await new Server({ profiles, concurrency: AGENTS }).start();
    await server.api("/pause", {});
    for (let n = 0; n < AGENTS; n++) await server.api("/cards", { title: `Talk ${n}`, workspace: "scratch" });
    say("the browsers alone");
    const quiet = await withBrowsers(server, async (times) => {
      await sleep(5000);
      times.length = 0;
      await sleep(15_000);
    });

    say("starting the agents");
    await server.api("/resume", {});
    await until("the agents", async () => (await server.api(`/cards/${AGENTS}/log`)).text !== "", 200);
    const sizes = [];
    const busy = await withBrowsers(server, async (times) => {
      await sleep(WARM_UP_S * 1000);
      times.length = 0;
      say("measuring");
      for (let second = 0; second < WINDOW_S; second++)
        sizes.push(await sleep(1000).then(() => residentMb(server.child)));
    });
    if (server.read("SELECT count(*) FROM runs WHERE ended_at IS NULL") !== AGENTS)
      throw new Error("An agent has ended.");

    const p99 = quantile(busy, 0.99);
    const [early, late] = [sizes.slice(0, WINDOW_S / 3), sizes.slice(-WINDOW_S / 3)].map(median);
    return [
      {
        what: `p99 of ${number(busy.length)} calls`,
        found: `${ms(p99)}; with no agent ${ms(quantile(quiet, 0.99))}`,
        target: `under ${ms(MOST_P99_MS)}`,
        met: p99 < MOST_P99_MS,
      },
      {
        what: "resident memory, in the last third of a minute",
        found: `${number(late)} MB; in the first ${number(early)} MB`,
        target: `at most ${MOST_GROWTH_MB} MB more`,
        met: late - early <= MOST_GROWTH_MB,
      },
    ];
  },
};
