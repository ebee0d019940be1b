import type { JSX } from "preact";
import type { CardPageAnswer } from "../../api/board.js";
import { isFinished } from "../../core/model/lanes.js";
import { post } from "../lib/api.js";
import { CallButton } from "../parts/call-button.js";
import { Markdown } from "../parts/markdown.js";
import { Panel } from "../parts/panel.js";
import { Outside, When } from "../parts/text.js";

/** What was said and not acted on, with why. */
export function ContextList({ card }: { card: CardPageAnswer }): JSX.Element {
  return (
    <Panel title="Context">
      <ol class="entries">
        {card.context.map(({ id, author, body, why, url, at }) => (
          <li key={id}>
            <div class="line">
              <b>{author}</b>
              <Outside href={url}>said</Outside>
              <When at={at} />
            </div>
            <Markdown text={body} />
            <div class="line">
              <span class="empty">{why}</span>
              {card.may_write && !isFinished(card) && (
                <CallButton
                  class="last"
                  run={(idempotency_key) =>
                    post(`/cards/${card.id}/promote`, { comment: String(id), if_seq: card.seq, idempotency_key })
                  }
                >
                  Make it feedback
                </CallButton>
              )}
            </div>
          </li>
        ))}
      </ol>
    </Panel>
  );
}
