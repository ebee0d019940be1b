/** The facts that are taken in one transaction, and what they share. */

import { apply } from "../door/apply.js";
import { GITHUB } from "../model/actors.js";
import type { Conversation, Fact, Post } from "../model/facts.js";
import type { Remark } from "../model/github.js";
import type { Context } from "../ports/context.js";
import type { CommandAnswer } from "./comment-commands.js";
import { type Decision, decide } from "./decide.js";
import type { Findings } from "./queries.js";
import { timelineOf } from "./timeline.js";

/** Has something said on GitHub, in the transaction that caused it. */
export interface Voice {
  /** One reply to all the commands of a post. With `isForAgent`, its other words have an answer to come. */
  answer(post: Post, answers: CommandAnswer[], isForAgent?: boolean): void;
  explain(where: Conversation, text: string): void;
}

/** One transaction's worth of facts. */
export interface Batch {
  context: Context;
  findings: Findings;
  voice: Voice;
  /** The facts that ask for a card, and have yet to be taken. */
  requests: Fact[];
  /** By card. Posts with no command between them, as a review and its comments are, move it once. */
  remarks: Map<number, Remark[]>;
  /** The mentions of the App, and what is said on an accepted plan. Those that turn out to be no feedback are told why. */
  calls: Post[];
}

export const decideIn = ({ context, requests }: Batch, fact: Fact): Decision =>
  decide(fact, timelineOf(context, fact, requests));

export function deliverRemarks({ context, remarks }: Batch): void {
  for (const [id, together] of remarks) apply(context, GITHUB, id, { name: "remarks_read", remarks: together });
  remarks.clear();
}
