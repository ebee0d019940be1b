/** The board's own commands are dated by GitHub's clock, so that they can be ordered with what is said there. */

import { type Moment, wholeSecond } from "../../model/timeline.js";
import type { Context } from "../../ports/context.js";

export const onGitHubsClock = ({ store }: Context, time: number): Moment => ({
  at: wholeSecond(time + (store.board.get()?.clockSkew ?? 0)),
});

export const nowOnGitHub = (context: Context): Moment => onGitHubsClock(context, context.clock.now());

/** When the command under way was given. */
export const whenSaid = (context: Context): Moment => context.said ?? nowOnGitHub(context);

/** For commands that were given, or caused, at that moment. */
export const asOf = <Given extends Context>(context: Given, said: Moment): Given => ({ ...context, said });
