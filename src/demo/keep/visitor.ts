import { Hono } from "hono";
import { cardId, fields, text } from "../../api/fields.js";
import { KEY } from "../../api/keys.js";
import { bodyOf, check } from "../../api/requests.js";
import type { Board } from "../../core/board/board.js";
import { cardName } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import { requireText } from "../../core/text/plain.js";
import { refusal } from "../../core/tools/errors.js";
import type { CardView } from "../../core/views/cards.js";
import type { FakeGitHub } from "../../fake-github/index.js";
import { MAINTAINER } from "../project.js";

const COMMENT = fields({ card: cardId, body: text, ...KEY });

function comment(github: FakeGitHub, card: CardView, body: string): { card: number; comment: number } {
  const repo = card.repo === null ? undefined : github.repository(card.repo);
  const number = card.pull_request?.number ?? card.issue;
  if (!repo || number === null) throw refusal(`${cardName(card)} has no pull request or issue to comment on.`);
  if (isFinished(card) || repo.issue(number).state !== "open") {
    throw refusal(`${cardName(card)} is finished or closed on GitHub, so a comment there would move nothing.`);
  }
  return { card: card.id, comment: repo.comment(MAINTAINER, number, requireText("comment", body)).id };
}

/** Lets a visitor comment on the stand-in as the maintainer. The board hears of it by webhook, as of any comment. */
export function visitorRoutes(github: FakeGitHub, board: () => Board): Hono {
  return new Hono().post("/comment", async (context) => {
    const { idempotency_key: key, ...given } = check(COMMENT, await bodyOf(context.req));
    const answer = board().once(key, given, () => comment(github, board().getCard(given.card), given.body));
    return context.json(answer, 201);
  });
}
