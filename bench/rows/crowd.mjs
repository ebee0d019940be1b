/** A browser here is the calls that the page makes. Twenty real ones would measure Chromium. */

import { setTimeout as sleep } from "node:timers/promises";
import { residentMb, until } from "../processes.mjs";
import { median, ms, number, quantile } from "../report.mjs";
import { Server } from "../site.mjs";

const [AGENTS, BROWSERS] = [50, 20];
const [WARM_UP_S, WINDOW_S] = [20, 60];
const MOST_P99_MS = 100;
/** Of the 300 MB that the agents print in the window, the server may not seem to keep a tenth. */
const MOST_GROWTH_MB = 30;
/** How src/web reads while agents work, and no card changes. */
const PAGE = { boardMs: 2500, cardMs: 20_000, transcriptMs: 1000, tailBytes: 1024 * 1024 };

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

/** Signs in with a link, as the operator does. Returns a `fetch` that shows the session. */
async function signIn(server) {
  const code = new URL((await server.api("/signin", {})).link).hash.slice(1);
  const headers = { "x-kanbounce": "1", "content-type": "application/json" };
  const answer = await fetch(`${server.url}/api/session`, { method: "POST", headers, body: JSON.stringify({ code }) });
  const [cookie] = answer.headers.get("set-cookie").split(";");
  const session = { ...headers, cookie, "x-kanbounce-proof": (await answer.json()).proof };
  return async (path, signal) => {
    const response = await fetch(`${server.url}/api/v1${path}`, { headers: session, signal });
    if (!response.ok) throw new Error(`${path} was answered with ${response.status}.`);
    return response;
  };
}

/** Every other one watches the board, and the rest a card each. Each call's time goes to `note`. */
async function watch(server, n, note, signal) {
  const ask = await signIn(server);
  (await ask("/events", signal)).body.pipeTo(new WritableStream()).catch(() => {});
  const pause = (time) => sleep(time, null, { signal }).catch(() => {});
  async function call(path) {
    const began = performance.now();
    const text = await (await ask(path)).text();
    note(performance.now() - began);
    return JSON.parse(text);
  }
  async function reread(path, everyMs) {
    for (; !signal.aborted; await pause(everyMs)) await call(path);
  }
  async function followTranscript(card) {
    const run = server.read(`SELECT max(id) FROM runs WHERE card_id = ${card}`);
    for (let from = 0; !signal.aborted; ) {
      const query = new URLSearchParams({ ...(run && { run }), from, tail: PAGE.tailBytes });
      const { next, more } = await call(`/cards/${card}/transcript?${query}`);
      from = next;
      if (!more) await pause(PAGE.transcriptMs);
    }
  }
  await sleep((n * 1000) / BROWSERS);
  if (n % 2 === 1) await reread("/board?archived=0", PAGE.boardMs);
  else await Promise.all([reread(`/board/cards/${n + 1}`, PAGE.cardMs), followTranscript(n + 1)]);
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
      await sleep(3000);
      times.length = 0;
      await sleep(10_000);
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
