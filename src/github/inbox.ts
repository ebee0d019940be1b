import type { Probot } from "probot";
import type { Delivery, Entry } from "../core/store.js";
import { NotYet } from "./client/errors.js";
import { registerHandlers } from "./handlers.js";
import { atUrgency, type Hub, visit } from "./hub.js";
import { readChecks } from "./reading/checks.js";
import { readPull } from "./reading/pulls.js";
import { readInstallations } from "./reading/repos.js";
import { readWholeIssue, readWholePull } from "./reconcile/conversation.js";
import { readRepository } from "./reconcile/repository.js";
import { REMINDER, type Reminder, remind } from "./reminders.js";
import type { Job } from "./worker.js";

async function readEveryRepository(hub: Hub): Promise<void> {
  const { store } = hub.context;
  try {
    await readInstallations(hub);
  } catch (error) {
    // One installation's rate limit is no reason to leave all the others until it ends.
    throw error instanceof NotYet ? new NotYet(error.message) : error;
  } finally {
    // One installation's trouble must not keep the others unread.
    store.transaction(() => {
      for (const { id, installed } of store.repos.all()) if (installed) remind(hub, { read: "repository", repoId: id });
    });
  }
}

async function follow(hub: Hub, reminder: Reminder): Promise<void> {
  if (reminder.read === "installations") return readEveryRepository(hub);
  const { repos, cards } = hub.context.store;
  const repo = repos.get(reminder.repoId);
  if (!repo?.installed) return;
  const here = await visit(hub, repo);
  switch (reminder.read) {
    case "repository":
      return readRepository(atUrgency(here, "background"));
    case "issue":
      return readWholeIssue(here, reminder.number);
    case "whole pull":
      return readWholePull(here, reminder.number);
    case "pull": {
      const wasLinked = cards.byPull(repo.id, reminder.number) !== undefined;
      const card = await readPull(here, reminder.number, reminder);
      if (card && !wasLinked) await readWholePull(here, reminder.number);
      return;
    }
    case "checks": {
      const card = cards.byPull(repo.id, reminder.number);
      if (card) await readChecks(here, card);
    }
  }
}

/** Hands each stored delivery to the Probot app. */
export function inboxJob(hub: Hub, probot: Probot): Job<Delivery> {
  const { inbox } = hub.context.store;
  const arrivals = new Map<string, number>();
  registerHandlers(probot, hub, (id) => arrivals.get(id) ?? hub.context.clock.now());

  async function perform({ id, key, at, payload: { name, body } }: Entry<Delivery>): Promise<void> {
    if (name === REMINDER) {
      hub.context.store.transaction(() => inbox.begin(id));
      return follow(hub, body as Reminder);
    }
    const deliveryId = key ?? String(id);
    arrivals.set(deliveryId, at);
    try {
      await probot.receive({ id: deliveryId, name, payload: body } as Parameters<Probot["receive"]>[0]);
    } catch (error) {
      // Probot wraps what a handler throws.
      throw error instanceof AggregateError ? error.errors[0] : error;
    } finally {
      arrivals.delete(deliveryId);
    }
  }

  return { name: "inbox", queue: inbox, perform: (entry) => hub.readers.take(entry.stream, () => perform(entry)) };
}
