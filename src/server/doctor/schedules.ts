/** The settings of plans, screening and schedules, which the operator's file and a repository's both have. */

import type { Config, Schedule, Settings } from "../../core/model/settings.js";
import { isoTime } from "../../core/text/plain.js";
import { nextTime } from "../../core/tools/cron.js";
import { type Check, type Finding, ok, warn } from "./findings.js";

const TIMES_SHOWN = 3;

function scheduleFinding(subject: string, { cron }: Schedule): Finding {
  const times: string[] = [];
  let time = nextTime(cron, Date.now());
  for (; time !== null && times.length < TIMES_SHOWN; time = nextTime(cron, time)) {
    times.push(isoTime(time).replace(/(:00)?\.000Z$/, "Z"));
  }
  return times.length > 0
    ? ok(subject, `"${cron}" is next due at ${times.join(", ")}.`)
    : warn(subject, `"${cron}" is never due again.`, "Correct it, or remove the schedule.");
}

/** `repo` is the one whose file has these settings, if the operator's does not. */
export function scheduleFindings({ profiles }: Config, settings: Partial<Settings>, repo?: string): Finding[] {
  const unknown = (["planner", "screener"] as const).flatMap((key) => {
    const name = settings[key];
    if (!name || profiles.has(name)) return [];
    const fix = `Add that profile, or change ${key}.`;
    return warn(repo ? "repository settings" : "defaults", `The ${key} "${name}" is not a profile.`, fix);
  });
  const subjectOf = ({ name }: Schedule): string => `schedule ${name}${repo ? ` of ${repo}` : ""}`;
  return [...unknown, ...(settings.schedules ?? []).map((schedule) => scheduleFinding(subjectOf(schedule), schedule))];
}

export const checkSchedules: Check = ({ settings }) =>
  settings ? scheduleFindings(settings.config, settings.config.defaults) : [];
