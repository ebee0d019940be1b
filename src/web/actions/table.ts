/** What the page offers to do with a card. The server decides whether it is allowed. */

import type { BoardFacts } from "../../api/sign-in.js";
import type { RouteAnswer } from "../../core/feedback/route.js";
import { cardName } from "../../core/text.js";
import type { Tile } from "../../core/views/overview.js";
import type { Column } from "../../core/views/overview-store.js";
import { post } from "../lib/api.js";
import { notice } from "../lib/live.js";
import type { Field, Values } from "../parts/form.js";

export interface Action {
  /** The last part of its path in the API. */
  call: string;
  label: string;
  effect: string;
  /** What the card was, once it is done. */
  done: string;
  offered(card: Tile): boolean;
  /** The column onto which a drop means this. */
  drop?: Column;
  /** Left out, a button acts at once. */
  fields?(card: Tile, session: BoardFacts): Field[];
}

const isOpen = ({ turn }: Tile): boolean => turn.who !== "nobody";
const inReview = ({ lane }: Tile): boolean => lane === "review";
const awaitsAllowing = ({ hold, lane }: Tile): boolean => lane === "running" && hold?.reason === "awaiting_allow";
const feedback = (): Field[] => [{ name: "feedback", label: "What should change?", long: true, required: true }];

const ACTIONS: Action[] = [
  {
    call: "allow",
    label: "Allow",
    effect: "Push the waiting work, so that CI runs it. Read it first.",
    done: "allowed",
    offered: awaitsAllowing,
    // Naming the commit keeps a newer one, which nobody has read, from being allowed.
    fields: ({ hold }) => [
      {
        name: "commit",
        label: "Commit",
        required: true,
        initial: hold?.remedy.match(/\b[0-9a-f]{12}\b/)?.[0],
        hint: 'Write "always" to allow this card\'s later commits too.',
      },
    ],
  },
  {
    call: "accept",
    label: "Accept",
    effect: "Pass the review.",
    done: "accepted",
    offered: inReview,
    drop: "acceptance",
  },
  {
    call: "route",
    label: "Route",
    effect: "Send it back to its author with feedback, on the same branch.",
    done: "routed to its author",
    offered: (card) => card.parked || awaitsAllowing(card),
    drop: "ready",
    fields: feedback,
  },
  {
    call: "bounce",
    label: "Bounce",
    effect: "Ask its author for changes. This uses a review round.",
    done: "bounced to its author",
    offered: inReview,
    drop: "ready",
    fields: feedback,
  },
  {
    call: "route",
    label: "Add feedback",
    effect: "Its author gets this with the next run.",
    done: "sent to its author",
    offered: (card) => isOpen(card) && !card.parked && !inReview(card) && !awaitsAllowing(card),
    fields: feedback,
  },
  {
    call: "unblock",
    label: "Unblock",
    effect: "Let it go on, with no new feedback.",
    done: "unblocked",
    offered: (card) => card.parked && card.lane !== "acceptance",
  },
  {
    call: "resume",
    label: "Resume",
    effect: "Let agents start on it again.",
    done: "resumed",
    offered: (card) => isOpen(card) && card.paused,
  },
  {
    call: "assign",
    label: "Assign",
    effect: "Change its author or its reviewer, from the next run on.",
    done: "assigned",
    offered: isOpen,
    fields: (card, { profiles }) => [
      {
        name: "role",
        label: "Role",
        half: true,
        initial: inReview(card) ? "reviewer" : "author",
        choices: [
          ["author", "Author"],
          ["reviewer", "Reviewer"],
        ],
      },
      {
        name: "profile",
        label: "Profile",
        half: true,
        required: true,
        suggestions: profiles,
        hint: "A reviewer can be a @login.",
      },
    ],
  },
  {
    call: "pause",
    label: "Pause",
    effect: "Start no agent on it. A live run finishes.",
    done: "paused",
    offered: (card) => isOpen(card) && !card.paused,
  },
  {
    call: "block",
    label: "Block",
    effect: "Stop it until a person frees it. A live run is cancelled.",
    done: "stopped",
    offered: (card) => isOpen(card) && card.lane !== "blocked",
    drop: "blocked",
    fields: () => [{ name: "reason", label: "What is in the way?", long: true, required: true }],
  },
  {
    call: "complete",
    label: "Complete",
    effect: "Mark it done. This merges nothing.",
    done: "completed",
    offered: isOpen,
    drop: "done",
    fields: () => [],
  },
  {
    call: "archive",
    label: "Archive",
    effect: "Give it up. A live run is cancelled.",
    done: "archived",
    offered: isOpen,
    drop: "archived",
    fields: () => [],
  },
];

const REMEDY_CALLS: Record<string, string[]> = {
  paused: ["resume"],
  awaiting_allow: ["allow", "route"],
  rate_limited: ["assign"],
  prerequisite: ["unblock", "assign"],
  pr_closed: ["unblock", "archive"],
  card_budget: ["complete", "archive"],
};

export const offeredFor = (card: Tile): Action[] => ACTIONS.filter((action) => action.offered(card));

export const dropAction = (card: Tile, column: Column): Action | undefined =>
  offeredFor(card).find(({ drop }) => drop === column);

/** The actions that would get the card moving. */
export function remediesFor(card: Tile): Action[] {
  const named = (...calls: string[]): Action[] => offeredFor(card).filter(({ call }) => calls.includes(call));
  const calls = Object.entries(REMEDY_CALLS).find(([reason]) => reason === card.hold?.reason)?.[1];
  if (calls) return named(...calls);
  if (card.lane === "acceptance") return card.pull_request ? named("route") : named("route", "complete");
  if (card.parked) return named("route", "unblock");
  return inReview(card) && (card.reviewer ?? "@").startsWith("@") ? named("accept", "bounce") : [];
}

export async function perform(action: Action, card: Tile, values: Values = {}): Promise<void> {
  const { routed, queued } = await post<Partial<RouteAnswer>>(`/cards/${card.id}/${action.call}`, values);
  if (routed === false && !queued) {
    throw new Error(`Nothing was sent: ${cardName(card)} is finished, or already has this feedback.`);
  }
  notice.set({ text: queued ? `${cardName(card)} has your feedback.` : `${cardName(card)} was ${action.done}.` });
}
