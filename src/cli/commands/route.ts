import { Option } from "commander";
import type { RouteAnswer } from "../../core/feedback/route.js";
import { isFinished } from "../../core/lanes.js";
import { cardName } from "../../core/text.js";
import type { CardView } from "../../core/views/cards.js";
import { cardPath } from "../arguments.js";
import { command } from "../command.js";
import { standing } from "../describe.js";

function outcome({ routed, queued }: RouteAnswer, card: CardView): string {
  const name = cardName(card);
  if (routed) return `Routed: ${name} goes back to ${card.author} with the feedback.`;
  if (queued) return `Queued: ${name} is not parked, so the feedback waits for its author's next run.`;

  return `Neither routed nor queued: ${name} ${isFinished(card) ? "is finished" : "already has this feedback"}.`;
}

export const route = command<{ author?: string }>({
  usage: "route <id> <feedback>",
  summary: "Return a parked card to its author with feedback",
  examples: ['route K12 "Use the existing logger."', 'route K12 "Start again from the tests." --author critic'],
  options: [new Option("--author <profile>", "send it to this profile, not the card's own author")],
  async run({ api }, { author }, id, feedback) {
    const answer = await api.post<RouteAnswer>(`${cardPath(id)}/route`, { feedback, author });
    async function text(): Promise<string> {
      const card = await api.get<CardView>(cardPath(id));
      return `${outcome(answer, card)}\n${standing(card)}`;
    }
    return { json: answer, text };
  },
});
