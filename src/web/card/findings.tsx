import type { JSX } from "preact";
import type { CardPageAnswer } from "../../api/board.js";
import type { FindingView } from "../../core/views/cards.js";
import { Markdown } from "../parts/markdown.js";
import { Panel } from "../parts/panel.js";
import { Commit, Outside } from "../parts/text.js";

export function FindingState({ finding: { resolved_by, optional } }: { finding: FindingView }): JSX.Element {
  if (resolved_by !== null) return <span class="badge last good">Resolved by {resolved_by}</span>;
  return <span class={`badge last ${optional ? "" : "warn"}`}>{optional ? "Optional" : "Stands"}</span>;
}

export function FindingItem({ finding, card }: { finding: FindingView; card: CardPageAnswer }): JSX.Element {
  return (
    <li>
      <div class="line">
        <b>{finding.reviewer}</b> <Outside href={finding.url}>found</Outside>
        {finding.commit && <Commit sha={finding.commit} repoUrl={card.repo_url} />}
        {finding.path && <code>{finding.line === null ? finding.path : `${finding.path}:${finding.line}`}</code>}
        <FindingState finding={finding} />
      </div>
      <Markdown text={finding.body} />
    </li>
  );
}

/** Those that stand come first. */
export function Findings({ card }: { card: CardPageAnswer }): JSX.Element | null {
  if (card.findings.length === 0) return null;
  const findings = card.findings.toSorted((a, b) => Number(a.state !== "stands") - Number(b.state !== "stands"));
  return (
    <Panel title="Reviewer's findings">
      <ol class="entries">
        {findings.map((finding) => (
          <FindingItem key={finding.id} finding={finding} card={card} />
        ))}
      </ol>
    </Panel>
  );
}
