import { Alarm } from "../../core/alarm.js";
import { openItems } from "../../core/feedback/ledger.js";
import { hasOpenPull, isFinished } from "../../core/lanes.js";
import type { Card } from "../../core/model.js";
import { findPullUrls } from "../../core/words/pull-urls.js";
import type { Hub } from "../hub.js";
import { remind } from "../reminders.js";

/** Few enough that a large board stays far inside its quota when tokens, and so ETags, change each hour. */
const CARDS_PER_SWEEP = 3;
/** For this long after a card last changed, its checks are read on every pass. */
const CHECKS_EXPECTED_MS = 30 * 60_000;

/** Has everything about a card read again. */
function remindOfCard(hub: Hub, card: Card, withIssue: boolean): void {
  const { repoId, issue, pull } = card;
  const { mentions, repos } = hub.context.store;
  const spokenOn = openItems(hub.context, card).map(({ posting }) => posting?.number);
  for (const number of new Set([pull?.number, ...spokenOn])) {
    if (repoId !== null && number !== undefined && number !== issue)
      remind(hub, { read: "whole pull", repoId, number });
  }
  if (repoId !== null && issue !== null && (withIssue || !hasOpenPull(card))) {
    remind(hub, { read: "issue", repoId, number: issue });
  }
  for (const { host, repo, number } of mentions.open(card.id).flatMap(({ url }) => findPullUrls(url))) {
    const id = host === new URL(hub.webUrl).host ? repos.byName(repo)?.id : undefined;
    if (id !== undefined) remind(hub, { read: "pull", repoId: id, number, tries: 0 });
  }
}

/**
 * GitHub does not resend a webhook, so the App reads what it may have missed. Each repository's lists of recent
 * changes tell of nearly everything. A slow sweep through the unfinished cards finds the rest, such as a deletion.
 */
export class Reconciler {
  readonly #alarm: Alarm;
  #sweptTo = 0;
  #isFirstPass = true;

  constructor(private readonly hub: Hub) {
    this.#alarm = new Alarm(hub.context.clock, () => this.#pass());
  }

  start(): void {
    this.#alarm.nudge();
  }

  stop(): void {
    this.#alarm.stop();
  }

  #pass(): void {
    const { store, clock, config } = this.hub.context;
    this.#alarm.set(clock.now() + config.reconcile_every);
    try {
      store.transaction(() => {
        remind(this.hub, { read: "installations" });
        for (const card of this.#sweep()) remindOfCard(this.hub, card, this.#isFirstPass);
        for (const card of store.cards.withPullChangedSince(clock.now() - CHECKS_EXPECTED_MS)) {
          const { repoId, pull } = card;
          if (repoId !== null && pull && !isFinished(card))
            remind(this.hub, { read: "checks", repoId, number: pull.number });
        }
      });
      this.#isFirstPass = false;
    } catch (err) {
      this.hub.log.error({ err }, "cannot write to the board");
    }
  }

  /** At start, anything may have happened to any card. */
  #sweep(): Card[] {
    const { cards } = this.hub.context.store;
    if (this.#isFirstPass) return cards.watched(0, Number.MAX_SAFE_INTEGER);
    const next = cards.watched(this.#sweptTo, CARDS_PER_SWEEP);
    const swept = [...next, ...cards.watched(0, CARDS_PER_SWEEP - next.length)];
    this.#sweptTo = swept.at(-1)?.id ?? 0;
    return swept;
  }
}
