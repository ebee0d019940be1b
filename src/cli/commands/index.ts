import type { Command } from "../command.js";
import { actions } from "./actions.js";
import { ask } from "./ask.js";
import { create } from "./create.js";
import { diff } from "./diff.js";
import { dispatch } from "./dispatch.js";
import { job } from "./job.js";
import { log } from "./log.js";
import { backup, queue } from "./operate.js";
import { pause, resume } from "./pause.js";
import { adopt, review } from "./pulls.js";
import { list, show, why } from "./read.js";
import { rehearse } from "./rehearse.js";
import { reload } from "./reload.js";
import { schedules } from "./schedules.js";
import { doctor, init } from "./setup.js";
import { signin } from "./signin.js";
import { demo, serve } from "./start.js";
import { stats } from "./stats.js";
import { watch } from "./watch.js";

/** By what a person wants, in the order of --help. */
export const GROUPS: Record<string, readonly Command[]> = {
  "Give work": [create, ask, review, adopt],
  "See how it stands": [list, show, why, diff, log, watch, stats],
  "Decide on a card": actions("route", "steer", "bounce", "accept", "allow", "complete", "undo", "archive"),
  "Stop and go on": [pause, resume, ...actions("block", "unblock", "retry", "schedule")],
  "Rearrange a card": actions("edit", "assign", "comment", "promote", "link", "unlink", "move", "takeover"),
  "Set up": [demo, init, doctor, serve, signin, rehearse],
  "Run the board": [reload, schedules, queue, backup, dispatch, job],
};

export const COMMANDS: readonly Command[] = Object.values(GROUPS).flat();
