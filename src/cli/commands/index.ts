import type { Command } from "../command.js";
import { ACTIONS } from "./actions.js";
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

/** In the order of --help. */
export const COMMANDS: readonly Command[] = [
  init,
  doctor,
  rehearse,
  serve,
  reload,
  signin,
  demo,
  create,
  review,
  adopt,
  list,
  show,
  why,
  log,
  diff,
  watch,
  stats,
  schedules,
  ...ACTIONS,
  pause,
  resume,
  dispatch,
  queue,
  backup,
  job,
];
