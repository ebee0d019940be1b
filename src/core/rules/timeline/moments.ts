/** The board's own commands are dated by GitHub's clock, so that they can be ordered with what is said there. */

import { type Moment, wholeSecond } from "../../model/timeline.js";
import type { Context } from "../../ports/context.js";

export const nowOnGitHub = ({ store, clock }: Context): Moment => ({
  at: wholeSecond(clock.now() + (store.board.get()?.clockSkew ?? 0)),
});

/** When the command under way was given. */
export const whenSaid = (context: Context): Moment => context.said ?? nowOnGitHub(context);

/** For commands that were given, or caused, at that moment. */
export const asOf = <Given extends Context>(context: Given, said: Moment): Given => ({ ...context, said });
