/** A schedule makes no card while its last is unfinished, and one card for any number of missed times. */

import { createCard } from "../door/apply.js";
import { operator } from "../model/actors.js";
import { isFinished } from "../model/lanes.js";
import type { Repo } from "../model/repos.js";
import type { Schedule } from "../model/settings.js";
import type { Context } from "../ports/context.js";
import { settingsOf } from "../rules/cards/lookups.js";
import { schedulePlaces } from "../rules/repos/owners.js";
import { DAY_MS } from "../tools/clock.js";
import { nextTime } from "../tools/cron.js";
import { BoardError } from "../tools/errors.js";

const RETRY_MS = 5 * 60_000;
/** A clock put back by less repeats no time. By more, it was wrong, and its times are forgotten. */
const LONGEST_STEP_BACK_MS = DAY_MS;

interface ScheduleRefusal {
  repo: string | null;
  schedule: string;
  reason: string;
}

/** Returns its next time. */
function runSchedule(context: Context, repo: Repo | undefined, { name, cron, title, body }: Schedule): number | null {
  const { store, clock } = context;
  const [repoId, now] = [repo?.id ?? 0, clock.now()];
  const known = store.schedules.get(repoId, name);
  const due = known && known.lastAt <= now + LONGEST_STEP_BACK_MS ? nextTime(cron, known.lastAt) : undefined;
  if (due === null || (due !== undefined && due > now)) return due;
  const last = store.cards.get(known?.cardId ?? 0);
  const makesCard = due !== undefined && (!last || isFinished(last));
  const cardId = makesCard
    ? createCard(context, operator(`the schedule ${name}`), { title, body, repo: repo?.fullName })
    : undefined;
  store.schedules.put({ repoId, name, lastAt: now, cardId });
  return nextTime(cron, now);
}

/** Makes the cards that are due, and says when to look again. A time whose card is refused stays due. */
export function runSchedules(context: Context): { nextAt: number | null; refusals: ScheduleRefusal[] } {
  const { store, clock } = context;
  const refusals: ScheduleRefusal[] = [];
  const times = schedulePlaces(context).flatMap((repo) =>
    settingsOf(context, repo).schedules.flatMap((schedule) => {
      try {
        return store.transaction(() => runSchedule(context, repo, schedule)) ?? [];
      } catch (error) {
        if (!(error instanceof BoardError)) throw error;
        refusals.push({ repo: repo?.fullName ?? null, schedule: schedule.name, reason: error.message });
        return clock.now() + RETRY_MS;
      }
    }),
  );
  return { nextAt: times.length > 0 ? Math.min(...times) : null, refusals };
}
