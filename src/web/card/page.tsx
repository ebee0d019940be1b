import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { cardName } from "../../core/model/card.js";
import { ownComments } from "../../core/views/narrate.js";
import { ChangesPanel } from "../diff/links.js";
import { post } from "../lib/api.js";
import { tell } from "../lib/notices.js";
import { useReading } from "../lib/reading.js";
import { useOldScroll, useTitle } from "../lib/router.js";
import { useSession } from "../lib/session.js";
import { Form, type Values } from "../parts/form.js";
import { Markdown } from "../parts/markdown.js";
import { Panel } from "../parts/panel.js";
import { Loading, NotFound, ReadingFault, When } from "../parts/text.js";
import { ContextList } from "./context.js";
import { EvidencePanel } from "./evidence.js";
import { FeedbackList } from "./feedback.js";
import { Findings } from "./findings.js";
import { Heading } from "./heading.js";
import { PlanPanel } from "./plan.js";
import { RunList } from "./runs.js";
import { Cautions, Dependencies, Facts, History, Stuck } from "./side.js";
import { AuthorsWords } from "./summary.js";
import { Timeline } from "./timeline.js";

type Props = { card: CardPageAnswer };

function DemoComment({ card }: Props): JSX.Element {
  async function send({ body }: Values, idempotency_key: string): Promise<void> {
    await post("/demo/comment", { card: card.id, body, idempotency_key });
    tell({ text: "The maintainer commented on the stand-in GitHub." });
  }
  const hint = "It goes to the stand-in GitHub, and comes back as a webhook. The agents are a script.";
  return (
    <div class="demo-comment">
      <Form
        draft={`demo ${card.id}`}
        fields={[{ name: "body", label: "Comment as the maintainer", long: true, required: true, hint }]}
        submit="Comment"
        send={send}
      />
    </div>
  );
}

function Comments({ card }: Props): JSX.Element {
  return (
    <Panel title="Comments">
      <ol class="entries">
        {ownComments(card).map(({ author, body, at }, index) => (
          <li key={index}>
            <div class="line">
              <b>{author}</b> <When at={at} />
            </div>
            <Markdown text={body} />
          </li>
        ))}
      </ol>
    </Panel>
  );
}

export function CardPage({ id }: { id: number }): JSX.Element {
  // A plan's page shows its steps, so it follows every card.
  const [hasSteps, setHasSteps] = useState(false);
  const following = hasSteps ? {} : { card: id, gapMs: 150 };
  const { answer: card, problem } = useReading<CardPageAnswer>(`/board/cards/${id}`, following);
  useEffect(() => setHasSteps(Boolean(card?.plan?.accepted_by)), [card]);
  const { demo, login } = useSession();
  useTitle(`${cardName({ id })} ${card?.title ?? ""}`);
  useOldScroll(card !== undefined);
  if (!card && !problem) return <Loading />;
  if (!card) return <NotFound why={problem?.message ?? ""} />;
  return (
    <div class="page">
      <Heading card={card} />
      <ReadingFault problem={problem} />
      <Cautions card={card} />
      <Stuck card={card} />
      {card.plan && <PlanPanel plan={card.plan} />}
      {card.lane === "acceptance" && card.head === null && <AuthorsWords card={card} />}
      <EvidencePanel card={card} />
      <Panel title="Timeline">
        <Timeline events={card.events} />
      </Panel>
      <div class="split">
        <div class="stack">
          <ChangesPanel card={card} />
          <Facts card={card} />
        </div>
        <div class="stack story">
          {card.body && (
            <Panel title={card.kind === "question" ? "Subject" : "Task"}>
              <Markdown text={card.body} />
            </Panel>
          )}
          {card.answer && (
            <Panel title="Answer">
              <Markdown text={card.answer} />
            </Panel>
          )}
          <Findings card={card} />
          <Panel title={card.kind === "question" ? "Questions" : "Feedback"}>
            <FeedbackList card={card} />
            {demo && login === null && card.turn.who !== "nobody" && (card.pull_request ?? card.issue) && (
              <DemoComment card={card} />
            )}
          </Panel>
          <Panel title="Runs">
            <RunList card={card} />
          </Panel>
          {card.context.length > 0 && <ContextList card={card} />}
          {ownComments(card).length > 0 && <Comments card={card} />}
        </div>
        <div class="stack">
          <Dependencies card={card} />
          <History card={card} />
        </div>
      </div>
    </div>
  );
}
