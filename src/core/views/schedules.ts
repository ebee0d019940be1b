import { type Card, cardName } from "../model/card.js";
import type { Context } from "../ports/context.js";
import { taskProblem } from "../rules/cards/create.js";
import { settingsOf } from "../rules/cards/lookups.js";
import { turnOf } from "../rules/cards/turn.js";
import { schedulePlaces } from "../rules/repos/owners.js";
import { rightIn, type Viewer } from "../rules/repos/rights.js";
import { cardInTheWay, tickProblem } from "../rules/repos/schedules.js";
import { isoTime } from "../text/plain.js";
import { nextTime } from "../tools/cron.js";

export interface ScheduleView {
  /** Null for `default_workdir`. */
  repo: string | null;
  name: string;
  cron: string;
  title: string;
  next_at: string | null;
  /** Why it can make no card as things stand. */
  problem: string | null;
  /** While it is unfinished, the schedule makes no other. */
  last_card: (Pick<Card, "id" | "lane"> & { created_at: string }) | null;
}

export interface ScheduleList {
  schedules: ScheduleView[];
}

export function listSchedules(context: Context, viewer: Viewer): ScheduleList {
  const { store, clock } = context;
  const places = schedulePlaces(context).filter((repo) => rightIn(viewer, repo?.id ?? null));
  const schedules = places.flatMap((repo) =>
    settingsOf(context, repo).schedules.map(({ name, cron, title, body }) => {
      const next = nextTime(cron, clock.now());
      const last = store.cards.get(store.schedules.get(repo?.id ?? 0, name)?.cardId ?? 0);
      const inTheWay = cardInTheWay(context, repo?.id ?? 0, name);
      const wait =
        inTheWay &&
        turnOf(context, inTheWay).who === "maintainer" &&
        `Its card, ${cardName(inTheWay)}, is unfinished and waits for a person.`;
      return {
        repo: repo?.fullName ?? null,
        name,
        cron,
        title,
        next_at: next === null ? null : isoTime(next),
        problem:
          taskProblem(context, { title, body, repo: repo?.fullName }) ??
          tickProblem(context, repo?.id ?? 0, name) ??
          (wait || null),
        last_card: last ? { id: last.id, lane: last.lane, created_at: isoTime(last.createdAt) } : null,
      };
    }),
  );
  return { schedules };
}
