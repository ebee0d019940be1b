/** Puts a card's events into words. Every line about the board comes from here, so from something that happened. */

import { cardName } from "../core/model/card.js";
import { shortSha } from "../core/text/plain.js";
import type { CardView } from "../core/views/cards.js";
import type { Line } from "./screen.js";

type Event = CardView["events"][number];

const board = (text: string): Line => ({ who: "board", text });

function describeClaim(card: CardView, { data }: Event): Line {
  const intent = card.runs.find(({ id }) => id === data.run)?.intent;
  const texts = {
    fresh: "starts in a fresh checkout",
    rework: "takes up the feedback",
    review: "starts its review",
    screen: "starts screening",
    verify: "has its work verified",
    answer: "starts on an answer",
  };
  return { who: String(data.profile), text: intent ? texts[intent] : "starts" };
}

function describePush(card: CardView, { data }: Event): Line {
  const run = card.runs.find(({ role, commit }) => role === "author" && commit === data.head);
  const sha = shortSha(String(data.head));
  return run ? { who: run.profile, text: `delivers ${sha}: ${run.summary}` } : board(`sees the new head ${sha}`);
}

function describeFeedback(card: CardView, { data }: Event): Line | null {
  const item = card.feedback.find(({ id }) => id === data.feedback);
  // What a person says is shown as they say it.
  if (item?.kind !== "finding") return null;
  return { who: item.author, text: `${item.path}:${item.line}: ${item.body}` };
}

function describeHold({ hold }: CardView, { data }: Event): Line {
  const why = hold && hold.reason === data.reason ? `\n${hold.detail}\n${hold.remedy}` : "";
  return board(`starts no second author: held by ${data.reason}${why}`);
}

/** Null for the board's bookkeeping. */
function describe(card: CardView, event: Event): Line | null {
  const { kind, data } = event;
  switch (kind) {
    case "created":
      return board(`makes the card ${cardName(card)} for issue #${card.issue}`);
    case "claimed":
      return describeClaim(card, event);
    case "head_changed":
      return describePush(card, event);
    case "pr_linked":
      return board(`opens pull request #${data.number}`);
    case "feedback_received":
      return describeFeedback(card, event);
    case "review_bounced":
      return board(`bounces the card to its author, round ${data.round}`);
    case "accepted":
      return { who: String(data.by), text: `approves ${shortSha(String(data.head))}` };
    case "respawn_guarded":
      return describeHold(card, event);
    case "assigned":
      return board(`routes the feedback to the author, ${data.author}`);
    case "pr_merged":
      return board("hears of the merge, and finishes the card");
    case "run_ended":
      return data.error ? board(`run ${data.run} ended as ${data.state}: ${data.error}`) : null;
    default:
      return null;
  }
}

/** A change of lane is shown beside the line that caused it, or alone if there is none. */
export function narrate(card: CardView, events: Event[]): Line[] {
  const lines: Line[] = [];
  for (const event of events) {
    const last = lines.at(-1);
    if (event.kind === "status_changed") {
      const lane = event.data.to as Line["lane"];
      if (last && !last.lane) last.lane = lane;
      else lines.push({ ...board(`takes the card out of ${event.data.from}`), lane });
    } else {
      const line = describe(card, event);
      if (line) lines.push(line);
    }
  }
  return lines;
}
