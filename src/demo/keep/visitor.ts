import { Hono } from "hono";
import { cardId, fields, text } from "../../api/fields.js";
import { bodyOf, check } from "../../api/requests.js";
import type { Board } from "../../core/board/board.js";
import { cardName } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import { requireText } from "../../core/text/plain.js";
import { refusal } from "../../core/tools/errors.js";
import type { FakeGitHub } from "../../fake-github/index.js";
import { MAINTAINER } from "../project.js";

const COMMENT = fields({ card: cardId, body: text });

/** Lets a visitor comment on the stand-in as the maintainer. The board hears of it by webhook, as of any comment. */
export function visitorRoutes(github: FakeGitHub, board: () => Board): Hono {
  return new Hono().post("/comment", async (context) => {
    const given = check(COMMENT, await bodyOf(context.req));
    const card = board().getCard(given.card);
    const repo = card.repo === null ? undefined : github.repository(card.repo);
    const number = card.pull_request?.number ?? card.issue;
    if (!repo || number === null) throw refusal(`${cardName(card)} has no pull request or issue to comment on.`);
    if (isFinished(card) || repo.issue(number).state !== "open") {
      throw refusal(`${cardName(card)} is finished or closed on GitHub, so a comment there would move nothing.`);
    }
    const { id } = repo.comment(MAINTAINER, number, requireText("comment", given.body));
    return context.json({ card: card.id, comment: id }, 201);
  });
}
