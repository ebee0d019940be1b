import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { cardName } from "../../core/text.js";
import type { CardView } from "../../core/views/cards.js";
import type { Tile } from "../../core/views/overview.js";
import { call, Problem } from "../lib/api.js";
import { CancelButton, closeDialog, Dialog } from "../parts/dialog.js";
import { type Field, Form, type Values } from "../parts/form.js";
import { Loading, Refusal } from "../parts/text.js";
import { type Action, perform } from "./table.js";

const fieldsFor = ({ title, body, priority }: CardView): Field[] => [
  { name: "title", label: "Title", initial: title, required: true },
  { name: "body", label: "Task", initial: body, long: true },
  { name: "priority", label: "Priority", initial: String(priority), hint: "Higher starts first.", half: true },
];

/** Only what was changed is sent, so that it undoes no one else's edit of the rest. */
function changesTo(card: CardView, { title, body, priority = "" }: Values): Record<string, unknown> {
  if (!/^\s*[+-]?\d*\s*$/.test(priority) || Number.isNaN(Number(priority)))
    throw new Problem(400, "The priority must be a whole number.", "priority");
  const given = Object.entries({ title, body, priority: Number(priority) });
  return Object.fromEntries(given.filter(([name, value]) => card[name as keyof CardView] !== value));
}

export function EditDialog({ action, card: tile }: { action: Action; card: Tile }): JSX.Element {
  // A tile lacks the task.
  const [card, setCard] = useState<CardView | Problem | null>(null);
  useEffect(() => void call<CardView>("GET", `/api/v1/cards/${tile.id}`).then(setCard, setCard), [tile.id]);
  const title = `Edit: ${cardName(tile)}`;

  async function send(read: CardView, values: Values): Promise<void> {
    const changes = changesTo(read, values);
    if (Object.keys(changes).length > 0) await perform(action, tile, changes);
  }

  return (
    <Dialog title={title}>
      <p>{action.effect}</p>
      {card === null && <Loading />}
      {card instanceof Problem && <Refusal text={card.message} />}
      {card !== null && !(card instanceof Problem) && (
        <Form
          draft={`edit ${card.id}`}
          about={title}
          fields={fieldsFor(card)}
          submit="Save"
          send={(values) => send(card, values)}
          onSent={closeDialog}
        >
          <CancelButton />
        </Form>
      )}
    </Dialog>
  );
}
