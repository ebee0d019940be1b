import type { Card } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import { Alarm } from "../../core/tools/alarm.js";
import { HOUR_MS } from "../../core/tools/clock.js";
import { requestRead, requestReadsOf } from "../read-requests.js";
import type { GitHubContext } from "../scope.js";
import { lookForDeletions } from "./deletions.js";

const LEAST_SWEPT = 3;
/** At start a new token pays for every page, so only this many cards are read whole. The lists tell of the rest. */
const FIRST_SWEPT = 20;
/** For this long after a card last changed, its checks are read on every pass. */
const CHECKS_EXPECTED_MS = 30 * 60_000;

/**
 * GitHub does not resend a webhook, so the App reads what it may have missed. Each repository's lists of recent
 * changes tell of nearly everything. A slow sweep through the unfinished cards finds the rest.
 */
export class Reconciler {
  readonly #alarm: Alarm;
  #sweptTo = 0;
  #isFirstPass = true;
  #lastHour = Infinity;

  constructor(private readonly github: GitHubContext) {
    this.#alarm = new Alarm(github.context.clock, () => this.#pass());
  }

  start(): void {
    this.#alarm.nudge();
  }

  stop(): void {
    this.#alarm.stop();
  }

  #pass(): void {
    const { store, clock, config } = this.github.context;
    const { learned } = this.github;
    this.#alarm.set(clock.now() + config.reconcile_every);
    const hour = Math.floor(clock.now() / HOUR_MS);
    try {
      store.transaction(() => {
        requestRead(this.github, { read: "installations" });
        for (const card of this.#sweep()) requestReadsOf(this.github, card, this.#isFirstPass);
        if (hour > this.#lastHour) lookForDeletions(this.github);
        learned.isThrifty = this.#isFirstPass && store.cards.countWatched() > FIRST_SWEPT;
        for (const card of learned.isThrifty
          ? []
          : store.cards.withPullChangedSince(clock.now() - CHECKS_EXPECTED_MS)) {
          const { repoId, pullNumber: number } = card;
          if (repoId !== null && number !== null && !isFinished(card))
            requestRead(this.github, { read: "checks", repoId, number });
        }
      });
      this.#isFirstPass = false;
      this.#lastHour = hour;
    } catch (err) {
      this.github.log.error({ err }, "cannot write to the board");
    }
  }

  /** Each card has its turn once in an hour at least. */
  #sweep(): Card[] {
    const { store, config } = this.github.context;
    const { cards } = store;
    if (this.#isFirstPass) {
      const all = cards.watched(0, Number.MAX_SAFE_INTEGER).sort((a, b) => b.lastSeq - a.lastSeq);
      return all.slice(0, FIRST_SWEPT).reverse();
    }
    const share = Math.ceil(cards.countWatched() * Math.min(1, config.reconcile_every / HOUR_MS));
    const count = Math.max(LEAST_SWEPT, share);
    const next = cards.watched(this.#sweptTo, count);
    const swept = [...next, ...cards.watched(0, count - next.length)];
    this.#sweptTo = swept.at(-1)?.id ?? 0;
    return swept;
  }
}
