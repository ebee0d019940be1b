/** The API has no call for a claim, the guard or a bare pass, so those are timed on the built library. */

import { once } from "node:events";
import { join } from "node:path";
import { dispatchPass } from "../../dist/core/board/dispatch-pass.js";
import { ACCEPTED, boardOf, openLibrary, succeed } from "../boards.mjs";
import { newFolder, startNode, until } from "../processes.mjs";
import { against, median, ms, timed } from "../report.mjs";
import { CLI, Server } from "../site.mjs";

const SAMPLES = 60;
const LONGEST_STALL_MS = 50;
/** Calls that take microseconds are timed in batches. */
const BATCH = 50;
/** These count or sum cards, so they grow with them. Every card here is of the last 30 days. */
const SUMS = {
  "web board": "/api/v1/board",
  search: "/api/v1/board?q=widget+7",
  metrics: "/metrics",
  stats: "/api/v1/stats",
  plots: "/api/v1/board/plots",
};

/** Takes turns between the subjects, so that a slow moment of the machine falls on both. */
async function inTurns(subjects, sample, samples = SAMPLES) {
  const times = subjects.map(() => []);
  for (let n = 0; n < samples; n++) {
    for (const [index, subject] of subjects.entries()) times[index].push(await sample(subject, n));
  }
  return times;
}

const batched = async (call) => (await timed(() => Array.from({ length: BATCH }, call))) / BATCH;

/** The board must be paused, so that no agent starts. */
async function timeRoute(server, id, n) {
  let answer;
  const time = await timed(async () => {
    answer = await server.api(`/cards/${id}/route`, { feedback: `Please rename widget ${n}.` });
  });
  if (!answer.routed) throw new Error(`K${id} was not routed.`);
  await server.api(`/cards/${id}/block`, { reason: "It needs a decision." });
  return time;
}

async function timeClaim(library, n) {
  const id = 1 + (n % ACCEPTED);
  library.board.routeFeedback(id, { feedback: `Please add test ${n}.` });
  let claim;
  const time = await timed(() => {
    claim = library.board.claimTask(id);
  });
  succeed(library, claim);
  return time;
}

/** A pass that finds one card due, and no free slot. */
function timePass({ board, context }, n) {
  board.routeFeedback(2 * ACCEPTED, { feedback: `Please add comment ${n}.` });
  return timed(() => dispatchPass(context));
}

async function longestStall(server) {
  await server.askProbe();
  const backup = startNode([CLI, "backup", join(newFolder(), "board.db")], { env: server.env, stdio: "ignore" });
  const [[code]] = await Promise.all([once(backup, "exit"), ...Object.values(SUMS).map((path) => server.call(path))]);
  if (code !== 0) throw new Error("The backup failed.");
  return server.askProbe();
}

export const size = {
  title: "100,000 cards, of which 20,000 are open, and 2 million events",
  async measure(say) {
    say("filling the board");
    const homes = [boardOf(100_000), boardOf(100)];
    const compare = (what, [large, small]) => against(what, large, "at 100 cards", small, 1.5);

    say("claims and passes");
    const libraries = homes.map(openLibrary);
    for (const { context } of libraries) while (dispatchPass(context).nextAt <= Date.now());
    const claim = compare("claim", await inTurns(libraries, timeClaim));
    const pass = compare("dispatch pass", await inTurns(libraries, timePass));
    for (const { board, store } of libraries) {
      board.pauseAll(true);
      for (const run of store.runs.inState("running"))
        board.finishRun(run.id, { kind: "interrupted", error: "Ended." });
      store.close();
    }

    say("routes and pages");
    const servers = homes.map((home) => new Server({ home }));
    const starts = [];
    for (const server of servers) {
      const isAllHeld = () => !server.read("SELECT 1 FROM dispatch_notes WHERE queued = 1 OR wake_at IS NOT NULL");
      starts.push(
        await timed(() => server.start({ probe: "stall" }).then(() => until("the queued cards to be held", isAllHeld))),
      );
    }
    const route = compare("route", await inTurns(servers, (server, n) => timeRoute(server, 1 + (n % ACCEPTED), n)));
    const page = compare("page of 100 cards", await inTurns(servers, (server) => timed(() => server.api("/cards"))));
    const found = `${ms(starts[0])}; at 100 cards ${ms(starts[1])}`;
    say("sums over the board");
    const sums = [];
    for (const [what, path] of Object.entries(SUMS)) {
      const [large, small] = await inTurns(servers, (server) => timed(() => server.call(path)), 5);
      sums.push({ what, found: `${ms(median(large))}; at 100 cards ${ms(median(small))}` });
    }
    say("stalls");
    const [large, small] = (await inTurns(servers, longestStall, 3)).map((stalls) => Math.max(...stalls));
    const stall = {
      what: "the thread's longest stall while those and a backup run",
      found: `${ms(large)}; at 100 cards ${ms(small)}`,
      target: `at most ${ms(LONGEST_STALL_MS)}`,
      met: large <= LONGEST_STALL_MS,
    };
    return [route, claim, pass, page, { what: "start paused, and hold all queued", found }, ...sums, stall];
  },
};

export const history = {
  title: "A card with 1,000 answered feedback items and 10,000 events",
  async measure(say) {
    say("1,000 rounds");
    const home = boardOf(100);
    const library = openLibrary(home);
    const { board, store, context } = library;
    const ids = [1, 2];
    const [old] = ids;
    context.config.limits.runs_per_day = null;
    store.transaction(() => {
      for (let n = 0; n < 1000; n++) {
        board.routeFeedback(old, { feedback: `Please add widget ${n}.` });
        succeed(library, board.claimTask(old));
      }
      for (let n = store.events.of(old).length; n < 10_000; n++) board.addComment(old, `Note ${n}.`);
    });
    const compare = (what, [long, short]) => against(what, long, "a new card", short, 2);
    const guard = compare("guard", await inTurns(ids, (id) => batched(() => board.checkRespawnGuard(id))));
    board.pauseAll(true);
    store.close();

    say("routes");
    const server = await new Server({ home }).start();
    return [guard, compare("route", await inTurns(ids, (id, n) => timeRoute(server, id, n)))];
  },
};
