import { setTimeout as sleep } from "node:timers/promises";
import { atRealSize, commentsLike, send } from "../load.mjs";
import { cpuMs, startPeer, until } from "../processes.mjs";
import { median, ms, number, quantile, timed } from "../report.mjs";
import { PULL, REPO, serverWithPull } from "../site.mjs";

const TURNS = 3;
const PER_TURN = 5000;
const BURST = 10_000;
const LONGEST_P99_MS = 100;
/** What "responsive" means here. */
const LONGEST_API_MS = 1000;

/** A paused board records all feedback, and no agent takes the cores. */
async function open({ paused }) {
  const { github, server } = await serverWithPull();
  if (paused) await server.api("/pause", {});
  const payload = atRealSize(await github.ask("comment", REPO, PULL, "Please rename it."));
  const probot = await (await startPeer("probot.mjs"))("listen", github);
  return { github, server, probot, comments: (count) => commentsLike(github, [payload], count) };
}

export function drained(server) {
  const isEmpty = () => !server.read(`SELECT 1 FROM inbox WHERE due_at <= ${Date.now()}`);
  return until("the inbox to drain", isEmpty, 100);
}

export const acks = {
  title: "Feedback webhooks of 10 KB acknowledged, over 32 connections",
  async measure(say) {
    const { server, probot, comments } = await open({ paused: true });
    const [own, base] = [[], []];
    for (let turn = 0; turn <= TURNS; turn++) {
      say(turn === 0 ? "warming up" : `turn ${turn} of ${TURNS}`);
      base.push((await send(probot, comments(PER_TURN))).perSecond);
      own.push((await send(server.url, comments(PER_TURN))).perSecond);
      if (turn < TURNS) await drained(server);
    }
    const [ours, theirs] = [own, base].map((rates) => median(rates.slice(1)));
    const found = `${number(ours)}; Probot with an empty handler ${number(theirs)}; ${(ours / theirs).toFixed(2)} times`;
    return [{ what: "per second", found }];
  },
};

/** Times a call to the API every 20 ms, until `work` ends. */
async function apiTimesDuring(server, work) {
  const times = [];
  let working = true;
  const ask = async () => {
    for (; working; await sleep(20)) times.push(await timed(() => server.api("/cards")));
  };
  await Promise.all([ask(), work().finally(() => (working = false))]);
  return times;
}

export const burst = {
  title: `A burst of ${number(BURST)} comments on one pull request, at a server just started, whose agent takes them up`,
  async measure(say) {
    const { github, server, probot, comments } = await open({ paused: false });
    const requests = comments(BURST);
    const atRest = await apiTimesDuring(server, () => sleep(500));
    say("Probot");
    const base = await send(probot, requests);
    await github.ask("takeRequests");
    const cpuBefore = cpuMs(server.child);
    let sent;
    let drainMs;
    const underLoad = await apiTimesDuring(server, async () => {
      say("sending");
      sent = await send(server.url, requests);
      say("draining");
      drainMs = await timed(() => drained(server));
      say("answering");
      await until("the last answer", () => server.read("SELECT lane = 'acceptance' FROM cards"), 100);
    });
    const cpu = (cpuMs(server.child) - cpuBefore) / BURST;
    const lost = BURST - server.read("SELECT count(DISTINCT body) FROM feedback WHERE state = 'addressed'");
    const writes = (await github.ask("takeRequests")).filter(({ method }) => method !== "GET").length;
    const [p99, probotP99, apiP99] = [sent.times, base.times, underLoad].map((times) => quantile(times, 0.99));
    const slowest = Math.max(...underLoad);
    const under = (limit, time) => ({ target: `under ${ms(limit)}`, met: time < limit });
    return [
      { what: "lost", found: String(lost), target: "none", met: lost === 0 },
      { what: "p99 acknowledgement", found: `${ms(p99)}; Probot ${ms(probotP99)}`, ...under(LONGEST_P99_MS, p99) },
      { what: "p99 of the API meanwhile", found: `${ms(apiP99)}; at rest ${ms(median(atRest))}` },
      { what: "slowest answer of the API", found: ms(slowest), ...under(LONGEST_API_MS, slowest) },
      { what: "backlog drained in", found: `${number(drainMs / 1000)} s` },
      { what: "CPU for each, in all", found: ms(cpu) },
      { what: "runs that answered them", found: String(server.read("SELECT count(*) - 1 FROM runs")) },
      { what: "writes to GitHub", found: number(writes) },
    ];
  },
};
