import type { ComponentChildren, JSX } from "preact";
import type { CardPageAnswer } from "../../api/board.js";
import { cardName } from "../../core/model/card.js";
import { abridge, capitalized, costInWords, plural } from "../../core/text/plain.js";
import { describeEvent } from "../../core/views/narrate.js";
import type { Relative } from "../../core/views/overview.js";
import { cardIdIn, post } from "../lib/api.js";
import { secondsBetween, span } from "../lib/words.js";
import { CallButton } from "../parts/call-button.js";
import { Form, type Values } from "../parts/form.js";
import { Panel } from "../parts/panel.js";
import { Commit, LaneName, Outside, Prose, When } from "../parts/text.js";

const LONGEST_EVENT = 240;

type Props = { card: CardPageAnswer };

export function Facts({ card }: Props): JSX.Element {
  const { runs, seconds, cost_usd } = card.spending;
  const live = card.runs.find(({ state }) => state === "running");
  const liveSeconds = live ? secondsBetween(live.started_at, null) : 0;
  const facts: Record<string, ComponentChildren> = {
    Repository: card.local_repo ?? (card.repo && <Outside href={card.repo_url}>{card.repo}</Outside>),
    "Asked for by": card.requested_by,
    Issue: card.issue && <Outside href={card.issue_url}>#{card.issue}</Outside>,
    Branch: card.branch ? <code>{card.branch}</code> : "None: an empty folder",
    Head: card.head && <Commit sha={card.head} repoUrl={card.repo_url} />,
    "Unpushed work": card.has_unpushed_work && "Kept for the next run",
    Author: card.author,
    Reviewer: card.reviewer ?? "None",
    Skills: card.skills.join(", "),
    Priority: card.priority,
    "Agent time": runs > 0 && `${span(seconds + liveSeconds)} in ${plural(runs, "run")}`,
    Cost: runs > 0 && (cost_usd === null ? "Not reported" : capitalized(costInWords(cost_usd, card.spending))),
    Created: <When at={card.created_at} />,
  };
  return (
    <Panel title="Details">
      <dl class="facts">
        {Object.entries(facts).flatMap(([name, value]) =>
          value ? [<dt key={name}>{name}</dt>, <dd key={`${name} is`}>{value}</dd>] : [],
        )}
      </dl>
    </Panel>
  );
}

export function Dependencies({ card }: Props): JSX.Element | null {
  const isOpen = card.may_write && card.turn.who !== "nobody";
  if (!isOpen && card.waits_for.length + card.holds_up.length === 0) return null;
  const link = ({ parent = "" }: Values, idempotency_key: string): Promise<unknown> =>
    post(`/cards/${card.id}/link`, { parent: cardIdIn(parent, "parent"), idempotency_key });
  const unlink = (parent: number, idempotency_key: string): Promise<unknown> =>
    post(`/cards/${card.id}/unlink`, { parent, idempotency_key });
  const list = (title: string, relatives: Relative[], canUnlink: boolean): JSX.Element | false =>
    relatives.length > 0 && (
      <>
        <h3>{title}</h3>
        <ul class="relatives">
          {relatives.map((each) => (
            <li key={each.id}>
              <a href={`/cards/${each.id}`}>
                {cardName(each)} {each.title}
              </a>
              <LaneName lane={each.lane} />
              {canUnlink && (
                <CallButton run={(key) => unlink(each.id, key)} label={`Unlink ${cardName(each)}`}>
                  Unlink
                </CallButton>
              )}
            </li>
          ))}
        </ul>
      </>
    );
  return (
    <Panel title="Dependencies">
      {list("Waits for", card.waits_for, isOpen)}
      {list("Comes before", card.holds_up, false)}
      {isOpen && (
        <div class="inline-form">
          <Form
            draft={`link ${card.id}`}
            fields={[{ name: "parent", label: "Wait for a card, such as K3", required: true }]}
            submit="Link"
            send={link}
          />
        </div>
      )}
    </Panel>
  );
}

export function Cautions({ card }: Props): JSX.Element | null {
  if (card.cautions.length === 0) return null;
  return (
    <Panel title="Take note">
      {card.cautions.map((caution) => (
        <Prose key={caution} text={caution} hasCode />
      ))}
    </Panel>
  );
}

export function Stuck({ card }: Props): JSX.Element | null {
  if (card.stuck.length === 0) return null;
  return (
    <Panel title="Stuck in a queue">
      <ul class="entries">
        {card.stuck.map(({ id, kind, state, failures, error }) => (
          <li key={id}>
            <div class="line">
              <b>{id}</b> {kind}, {plural(failures, "failure")}
              <span class="badge bad last">{state === "retrying" ? "Retrying" : "Set aside"}</span>
              <CallButton
                run={(idempotency_key) => post("/queue/retry", { id, idempotency_key })}
                label={`Retry now: ${id}`}
              >
                Retry now
              </CallButton>
            </div>
            <Prose text={error} />
          </li>
        ))}
      </ul>
    </Panel>
  );
}

export function History({ card }: Props): JSX.Element {
  return (
    <Panel title="History">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <ol class="history" tabIndex={0} aria-label="Events, newest first" reversed>
        {card.events.toReversed().map((event) => (
          <li key={event.seq}>
            <span>{abridge(describeEvent(event), LONGEST_EVENT)}</span> <When at={event.at} />
          </li>
        ))}
      </ol>
    </Panel>
  );
}
