import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { type Problem, post } from "../lib/api.js";
import { useCell } from "../lib/cell.js";
import { KeySpent, useDraft } from "../lib/drafts.js";
import { tell } from "../lib/notices.js";
import { type Field, Form, type Values } from "../parts/form.js";

const FIELD: Field = { name: "feedback", label: "Steer the agent", long: true, required: true };

const EARLIER_TRY = "Your earlier words did reach the agent. Steer again to send these too.";

interface Props {
  card: number;
  isLive: boolean;
  onSteered(): void;
}

/** The form outlasts its run while someone is writing in it. */
export function SteerForm({ card, isLive, onSteered }: Props): JSX.Element | null {
  const { typed } = useCell(useDraft(`steer ${card}`));
  const isShown = useRef(false);
  isShown.current = isLive || (isShown.current && Boolean(typed.feedback));
  if (!isShown.current) return null;
  const hint = isLive
    ? "This run ends, and the next starts at once with its work and your words."
    : "The author's run has ended meanwhile. Steer starts another with your words.";
  async function send({ feedback }: Values, idempotency_key: string): Promise<void> {
    const steering = post<{ outcome: { message: string } }>(`/cards/${card}/steer`, { feedback, idempotency_key });
    const { outcome } = await steering.catch((problem: Problem) => {
      throw problem.field === "idempotency_key" ? new KeySpent(EARLIER_TRY) : problem;
    });
    tell({ text: outcome.message });
    onSteered();
  }
  return (
    <Form draft={`steer ${card}`} about={`Steer: K${card}`} fields={[{ ...FIELD, hint }]} submit="Steer" send={send} />
  );
}
