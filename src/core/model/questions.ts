/** A question card has all the questions of one conversation, each as an item, so that a follow-up finds its agent. */

import type { Feedback } from "./feedback.js";

/** Where a card's questions are asked. The card holds no tenure there. */
export interface Asked {
  number: number;
  isPull: boolean;
  /** The pull request whose findings and commit they are about, if any. */
  pullNumber: number | null;
  commit: string | null;
}

/** One in a description has no posting. */
export type Question = Pick<Feedback, "kind" | "author" | "body" | "place" | "posting" | "saidAt"> & { key: string };

/** The issue or pull request, as its answerer is to get it. */
export interface Subject extends Pick<Asked, "pullNumber" | "commit"> {
  title: string;
  body: string;
  /** Someone without write access wrote those words, or the code. */
  byStranger: boolean;
  base: string | null;
  answerer: string;
}
