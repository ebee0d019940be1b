/** Which cards need a person. */

import type { Card, OwnColumn } from "../../model/card.js";
import { profileFor } from "../../model/roles.js";
import type { Context } from "../../ports/context.js";
import { isStalled } from "../holds/find.js";
import { turnOf } from "./turn.js";

export function ownColumnOf(context: Context, card: Card): OwnColumn | null {
  if (isStalled(context, card)) return "held";
  if (card.lane === "review") return card.liveRunId === null && !profileFor(card, "reviewer") ? "to_review" : null;
  return card.lane === "acceptance" && turnOf(context, card).who !== "maintainer" ? "landing" : null;
}
