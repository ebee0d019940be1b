import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { cardName } from "../../core/model/card.js";
import type { Tile } from "../../core/views/overview.js";
import { perform } from "../actions/perform.js";
import { plainAction } from "../actions/table.js";
import { useCell } from "../lib/cell.js";
import { useDraft } from "../lib/drafts.js";
import { type Field, Form, type Values } from "../parts/form.js";

const FIELD: Field = { name: "feedback", label: "Steer the agent", long: true, required: true };

interface Props {
  card: Tile;
  isLive: boolean;
  onSteered(): void;
}

/** The form outlasts its run while someone is writing in it. Their words are no answer to what that run then asks. */
export function SteerForm({ card, isLive, onSteered }: Props): JSX.Element | null {
  const draft = `steer ${card.id}`;
  const { typed } = useCell(useDraft(draft));
  const watched = useRef<Tile | null>(null);
  if (isLive) watched.current = card;
  else if (!typed.feedback) watched.current = null;
  const seen = watched.current;
  if (!seen) return null;
  const hint = isLive
    ? "This run ends, and the next starts at once with its work and your words."
    : "The author's run has ended meanwhile. Steer starts another with your words.";
  const send = (values: Values, key: string): Promise<void> =>
    perform(plainAction("steer"), seen, key, values).then(onSteered);
  return (
    <Form draft={draft} about={`Steer: ${cardName(card)}`} fields={[{ ...FIELD, hint }]} submit="Steer" send={send} />
  );
}
