import { Cron } from "croner";
import { messageOf } from "./errors.js";

/** The first time after `time`. Null if there is none. */
export const nextTime = (pattern: string, time: number): number | null =>
  new Cron(pattern, { utcOffset: 0 }).nextRun(new Date(time))?.getTime() ?? null;

export function cronProblem(pattern: string): string | null {
  try {
    return nextTime(pattern, 0) === null ? "it names no time that ever comes" : null;
  } catch (error) {
    return messageOf(error).replace(/^CronPattern: /, "");
  }
}

/** The last time up to `time`. */
export const lastTime = (pattern: string, time: number): number | undefined =>
  new Cron(pattern, { utcOffset: 0 }).previousRuns(1, new Date(time - (time % 1000) + 1000))[0]?.getTime();
