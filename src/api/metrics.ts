import { setImmediate as turn } from "node:timers/promises";
import type { Card } from "../core/model/card.js";
import { UNFINISHED_LANES } from "../core/model/lanes.js";
import type { Context } from "../core/ports/context.js";
import { QUEUES } from "../core/ports/queue.js";
import { holdOf } from "../core/rules/holds/find.js";
import { publicReason } from "../core/rules/holds/table.js";
import type { Services } from "./services.js";

export const METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8";

const PAGE_SIZE = 100;

function gauge(name: string, help: string, samples: [labels: string, value: number][]): string {
  const full = `kanbounce_${name}`;
  const lines = samples.map(([labels, value]) => `${full}${labels} ${value}\n`);
  return `# HELP ${full} ${help}\n# TYPE ${full} gauge\n${lines.join("")}`;
}

/** The values are the board's own names and numbers, for which JSON's quoting is Prometheus's too. */
const label = (name: string, value: string | number): string => `{${name}=${JSON.stringify(String(value))}}`;

/** Webhooks get their turn between pages. */
async function* unfinishedCards({ store }: Context): AsyncGenerator<Card> {
  for (const lane of UNFINISHED_LANES) {
    for (let after: number | undefined = 0; after !== undefined; ) {
      const page = store.cards.page({ lane, after, limit: PAGE_SIZE });
      yield* page;
      after = page[PAGE_SIZE - 1]?.id;
      if (after !== undefined) await turn();
    }
  }
}

/** The board's gauges, in Prometheus's text format. */
export async function metrics({ context, quotas, tally }: Services): Promise<string> {
  const { store, clock } = context;
  const now = clock.now();

  const holds = new Map<string, number>();
  let oldestPending = now;
  for await (const card of unfinishedCards(context)) {
    const hold = holdOf(context, card);
    const reason = hold && publicReason(hold);
    if (reason) holds.set(reason, (holds.get(reason) ?? 0) + 1);
    for (const { at } of store.feedback.inState(card.id, "pending")) oldestPending = Math.min(oldestPending, at);
  }
  const perQueue = (count: (queue: typeof store.inbox | typeof store.outbox) => number): [string, number][] =>
    QUEUES.map((name) => [label("queue", name), count(store[name])]);
  return [
    gauge(
      "cards",
      "Cards in each lane.",
      Object.entries(await tally("lanes")).map(([lane, count]) => [label("lane", lane), count]),
    ),
    gauge(
      "holds",
      "Held cards, by reason.",
      [...holds].map(([reason, count]) => [label("reason", reason), count]),
    ),
    gauge("oldest_pending_feedback_seconds", "Age of the oldest feedback that no run has taken.", [
      ["", (now - oldestPending) / 1000],
    ]),
    gauge(
      "queue_depth",
      "Entries that wait or are under way.",
      perQueue((queue) => queue.depth()),
    ),
    gauge(
      "queue_retrying",
      "Entries that failed and will be tried again.",
      perQueue((queue) => queue.troubles().retrying),
    ),
    gauge(
      "queue_set_aside",
      "Entries that were given up.",
      perQueue((queue) => queue.troubles().setAside),
    ),
    gauge(
      "live_runs",
      "Runs that have not ended.",
      (["running", "publishing"] as const).map((state) => [label("state", state), store.runs.inState(state).length]),
    ),
    gauge(
      "github_quota_remaining",
      "Calls that an installation has left this hour.",
      quotas().map(({ installation, remaining }) => [label("installation", installation), remaining]),
    ),
  ].join("");
}
