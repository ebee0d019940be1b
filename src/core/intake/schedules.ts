/** A schedule makes no card while its last is unfinished, and one card for any number of missed times. */

import { createCard } from "../door/apply.js";
import { operator } from "../model/actors.js";
import type { Tick } from "../model/outbox.js";
import type { Repo } from "../model/repos.js";
import type { Schedule } from "../model/settings.js";
import type { Context } from "../ports/context.js";
import { type NewTask, taskProblem } from "../rules/cards/create.js";
import { settingsOf } from "../rules/cards/lookups.js";
import { enqueue } from "../rules/cards/messages.js";
import { schedulePlaces } from "../rules/repos/owners.js";
import { cardInTheWay, tickSubject } from "../rules/repos/schedules.js";
import { DAY_MS } from "../tools/clock.js";
import { lastTime, nextTime } from "../tools/cron.js";
import { BoardError, refusal } from "../tools/errors.js";

const RETRY_MS = 5 * 60_000;
const HEAD_START_MS = 60_000;
/** A clock put back by less repeats no time. By more, it was wrong, and its times are forgotten. */
const LONGEST_STEP_BACK_MS = DAY_MS;

interface ScheduleRefusal {
  repo: string | null;
  schedule: string;
  reason: string;
}

const taskOf = ({ name, title, body }: Schedule, repo: Repo | undefined): NewTask => ({
  ...{ title, body },
  ...{ repo: repo?.fullName, schedule: name },
});

function makeCard(context: Context, repo: Repo | undefined, schedule: Schedule): void {
  const [repoId, { name }] = [repo?.id ?? 0, schedule];
  const known = context.store.schedules.get(repoId, name);
  if (!known || cardInTheWay(context, repoId, name)) return;
  const cardId = createCard(context, operator(`the schedule ${name}`), taskOf(schedule, repo));
  context.store.schedules.put({ ...known, cardId });
}

/**
 * The board that had the last time asks first, and asks even while its card is unfinished, so that no other makes a
 * second. Returns when to ask, if that is not yet.
 */
function askForTime(context: Context, repo: Repo, schedule: Schedule, isOthers: boolean): number | undefined {
  const { name, cron } = schedule;
  const now = context.clock.now();
  const time = lastTime(cron, now) ?? now;
  const turn = time + (isOthers ? Math.min(HEAD_START_MS, ((nextTime(cron, time) ?? Infinity) - time) / 2) : 0);
  if (turn > now) return turn;
  const problem = !cardInTheWay(context, repo.id, name) && taskProblem(context, taskOf(schedule, repo));
  if (problem) throw refusal(problem);
  enqueue(context, tickSubject(repo.id, name), { kind: "tick", repoId: repo.id, schedule: name, time });
  return undefined;
}

/** Returns when to look at it again. */
function runSchedule(context: Context, repo: Repo | undefined, schedule: Schedule): number | null {
  const { store, clock } = context;
  const [repoId, now, { name, cron }] = [repo?.id ?? 0, clock.now(), schedule];
  const known = store.schedules.get(repoId, name);
  // A schedule that is new, or has other times now, has missed none.
  const goesOn = known && (known.cron ?? cron) === cron && known.lastAt <= now + LONGEST_STEP_BACK_MS;
  const due = goesOn ? nextTime(cron, known.lastAt) : undefined;
  if (known && (due === null || (due !== undefined && due > now))) {
    if (known.cron !== cron) store.schedules.put({ ...known, cron });
    return due;
  }
  if (due !== undefined && !repo) makeCard(context, repo, schedule);
  const later = due !== undefined && repo && askForTime(context, repo, schedule, known?.isOthers === true);
  if (later) return later;
  store.schedules.put({ repoId, name, cron, lastAt: now });
  return nextTime(cron, now);
}

/** Whether the tick is still the newest of the schedule as that is set now. */
export function isTickDue(context: Context, repo: Repo, { schedule: name, time }: Tick): boolean {
  const { cron, lastAt = 0 } = context.store.schedules.get(repo.id, name) ?? {};
  const schedule = settingsOf(context, repo).schedules.find((each) => each.name === name && each.cron === cron);
  return schedule !== undefined && lastTime(schedule.cron, lastAt) === time;
}

/** GitHub has said whether the time is this board's. */
export function takeTick(context: Context, repo: Repo, tick: Tick, isOwn: boolean): void {
  context.store.transaction(() => {
    const known = context.store.schedules.get(repo.id, tick.schedule);
    const schedule = settingsOf(context, repo).schedules.find(({ name }) => name === tick.schedule);
    if (!known || !schedule) return;
    context.store.schedules.put({ ...known, isOthers: !isOwn });
    if (isOwn) makeCard(context, repo, schedule);
  });
}

/** One that is taken out and put back has missed no time. */
function forgetUnset(context: Context, repo: Repo | undefined): void {
  const names = settingsOf(context, repo).schedules.map(({ name }) => name);
  for (const known of context.store.schedules.all(repo?.id ?? 0))
    if (known.cron !== "" && !names.includes(known.name))
      context.store.transaction(() => context.store.schedules.put({ ...known, cron: "" }));
}

/** Makes the cards that are due, and says when to look again. A time whose card is refused stays due. */
export function runSchedules(context: Context): { nextAt: number | null; refusals: ScheduleRefusal[] } {
  const { store, clock } = context;
  const refusals: ScheduleRefusal[] = [];
  const places = schedulePlaces(context);
  for (const repo of places) forgetUnset(context, repo);
  const times = places.flatMap((repo) =>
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
