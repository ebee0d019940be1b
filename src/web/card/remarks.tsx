import type { JSX } from "preact";
import type { CardPageAnswer } from "../../api/board.js";
import { remarksOf } from "../../core/views/narrate.js";
import { Markdown } from "../parts/markdown.js";
import { Panel } from "../parts/panel.js";
import { Commit, When } from "../parts/text.js";

/** The reviewer's findings that went to no author. */
export function Remarks({ card }: { card: CardPageAnswer }): JSX.Element | null {
  const remarks = remarksOf(card);
  if (remarks.length === 0) return null;
  return (
    <Panel title="Reviewer's findings">
      <ol class="entries">
        {remarks.map(({ run, path, line, body }, index) => (
          <li key={index}>
            <div class="line">
              <b>{run.profile}</b> {run.verdict === "approve" && card.kind !== "review" ? "approved" : "reviewed"}
              {run.commit && <Commit sha={run.commit} repoUrl={card.repo_url} />}
              {path && <code>{line === null ? path : `${path}:${line}`}</code>}
              <When at={run.ended_at ?? run.started_at} />
            </div>
            <Markdown text={body} />
          </li>
        ))}
      </ol>
    </Panel>
  );
}
