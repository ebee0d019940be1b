import type { JSX } from "preact";
import { cardName } from "../../core/model/card.js";
import type { PlanView, StepView } from "../../core/rules/plans/progress.js";
import { capitalized } from "../../core/text/plain.js";
import { Markdown } from "../parts/markdown.js";
import { Panel } from "../parts/panel.js";
import { Outside } from "../parts/text.js";

function Step({ step, plan }: { step: StepView; plan: PlanView }): JSX.Element {
  const { title, body, card, lane, turn, repo, issue_url, pull_request_url } = step;
  const numberOf = (key: string): number => plan.steps.findIndex((each) => each.key === key) + 1;
  const after = step.after.map(numberOf).sort((a, b) => a - b);
  return (
    <li>
      <div class="line">
        <b>{numberOf(step.key)}.</b>
        {card === null ? (
          <b dir="auto">{title}</b>
        ) : (
          <a href={`/cards/${card}`}>
            {cardName({ id: card })} <bdi>{title}</bdi>
          </a>
        )}
        {turn && (
          <span class="lane-name" data-lane={lane}>
            {capitalized(turn)}
          </span>
        )}
      </div>
      <div class="badges">
        <span class="badge">{after.length > 0 ? `After ${after.join(", ")}` : "Waits for no step"}</span>
        {repo && <span class="badge">{repo}</span>}
        {Object.entries({ Issue: issue_url, "Pull request": pull_request_url }).map(
          ([name, url]) =>
            url && (
              <span key={name} class="badge">
                <Outside href={url}>
                  {name} #{url.split("/").at(-1)}
                </Outside>
              </span>
            ),
        )}
      </div>
      {card === null && body && <Markdown text={body} />}
    </li>
  );
}

export function PlanPanel({ plan }: { plan: PlanView }): JSX.Element {
  const { summary, steps, accepted_by } = plan;
  const done = steps.filter(({ lane }) => lane === "done").length;
  const state = accepted_by === null ? "Not yet accepted" : `${done} of ${steps.length} done`;
  return (
    <Panel title="Plan" aside={<span class="badge">{state}</span>}>
      {summary && <Markdown text={summary} />}
      <ol class="entries">
        {steps.map((step) => (
          <Step key={step.key} step={step} plan={plan} />
        ))}
      </ol>
    </Panel>
  );
}
