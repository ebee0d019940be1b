import type { JSX } from "preact";
import type { CardPageAnswer } from "../../api/board.js";
import { ROLES } from "../../core/model/roles.js";
import { Markdown } from "../parts/markdown.js";
import { Panel } from "../parts/panel.js";

/** The newest summary of the work. A long one scrolls, so that it pushes nothing out of sight. */
export function AuthorsWords({ card, showsTask }: { card: CardPageAnswer; showsTask?: boolean }): JSX.Element | null {
  const summary = card.runs.findLast((run) => ROLES[run.role].writes && run.summary)?.summary;
  const task = showsTask && card.body;
  if (!summary && !task) return null;
  return (
    <Panel title="In the author's words">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <div class="words" tabIndex={0}>
        {summary ? <Markdown text={summary} /> : <p class="empty">It gave no summary.</p>}
      </div>
      {task && (
        <details class="task">
          <summary>The task</summary>
          <Markdown text={task} />
        </details>
      )}
    </Panel>
  );
}
