import type { Probot } from "probot";
import type { Delivery, Entry } from "../core/store.js";
import { registerHandlers } from "./handlers.js";
import { type Hub, visit } from "./hub.js";
import { readChecks } from "./reading/checks.js";
import { readPull } from "./reading/pulls.js";
import { REMINDER, type Reminder } from "./reading/reminders.js";
import type { Job } from "./worker.js";

async function follow(hub: Hub, { repoId, number, tries }: Reminder): Promise<void> {
  const repo = hub.context.store.repos.get(repoId);
  if (!repo?.installed) return;
  const here = await visit(hub, repo);
  const card = await readPull(here, number, tries);
  if (card && tries === 0) await readChecks(here, card);
}

/** Hands each stored delivery to the Probot app. */
export function inboxJob(hub: Hub, probot: Probot): Job<Delivery> {
  const { inbox } = hub.context.store;
  const arrivals = new Map<string, number>();
  registerHandlers(probot, hub, (id) => arrivals.get(id) ?? hub.context.clock.now());

  async function perform({ id, key, at, payload: { name, body } }: Entry<Delivery>): Promise<void> {
    if (name === REMINDER) {
      inbox.begin(id);
      return follow(hub, JSON.parse(body) as Reminder);
    }
    const deliveryId = key ?? String(id);
    arrivals.set(deliveryId, at);
    try {
      await probot.receive({ id: deliveryId, name, payload: JSON.parse(body) } as Parameters<Probot["receive"]>[0]);
    } catch (error) {
      // Probot wraps what a handler throws.
      throw error instanceof AggregateError ? error.errors[0] : error;
    } finally {
      arrivals.delete(deliveryId);
    }
  }

  return { name: "inbox", queue: inbox, perform };
}
