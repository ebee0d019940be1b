import type { Command } from "../command.js";
import { ACTIONS } from "./actions.js";
import { create } from "./create.js";
import { dispatch } from "./dispatch.js";
import { list, show, why } from "./read.js";
import { route } from "./route.js";
import { demo, serve } from "./start.js";

/** In the order of --help. */
export const COMMANDS: readonly Command[] = [serve, demo, create, list, show, why, route, ...ACTIONS, dispatch];
