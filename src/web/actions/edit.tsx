import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { cardName } from "../../core/model/card.js";
import { abridge } from "../../core/text/plain.js";
import type { CardView } from "../../core/views/cards.js";
import type { Tile } from "../../core/views/overview.js";
import { call, Problem } from "../lib/api.js";
import { useDraft } from "../lib/drafts.js";
import { closeDialog, Dialog } from "../parts/dialog.js";
import { type Field, Form, type Values } from "../parts/form.js";
import { Loading, Refusal } from "../parts/text.js";
import { perform } from "./perform.js";
import type { Action } from "./table.js";

const LONGEST_QUOTE = 600;

const readCard = ({ id }: Tile): Promise<CardView> => call("GET", `/api/v1/cards/${id}`);

type Editable = Pick<CardView, "title" | "body" | "priority" | "skills">;

const asTyped = (value: unknown): string => [value].flat().join(", ");

function fieldsFor({ title, body, priority, skills, kind, edit_runs_author }: CardView): Field[] {
  const [ofTitle, ofTask] = edit_runs_author
    ? [
        body === ""
          ? "This is all the task that there is, so changing it runs the author again."
          : "Changing only this starts no run.",
        "Changing this runs the author again.",
      ]
    : [];
  const hasAuthor = kind === "change" || kind === "plan" || skills.length > 0;
  return [
    { name: "title", label: "Title", initial: title, required: true, hint: ofTitle },
    { name: "body", label: "Task", initial: body, long: true, hint: ofTask },
    { name: "priority", label: "Priority", initial: String(priority), hint: "Higher starts first.", half: true },
    ...(hasAuthor
      ? [{ name: "skills", label: "Skills", initial: asTyped(skills), hint: "Names, with commas.", half: true }]
      : []),
  ];
}

/** Only what was changed is sent, so that it undoes no one else's edit of the rest. */
function changesTo(card: CardView, { title, body, priority = "", skills = "" }: Values): Record<string, unknown> {
  if (!/^\s*[+-]?\d*\s*$/.test(priority) || Number.isNaN(Number(priority)))
    throw new Problem(400, "The priority must be a whole number.", "priority");
  const names = skills.split(",").flatMap((name) => name.trim().toLowerCase() || []);
  const given = Object.entries({ title, body, priority: Number(priority), skills: names });
  return Object.fromEntries(given.filter(([name, value]) => asTyped(card[name as keyof Editable]) !== asTyped(value)));
}

export function EditDialog({ action, card: tile }: { action: Action; card: Tile }): JSX.Element {
  // A tile lacks the task.
  const [card, setCard] = useState<CardView | Problem | null>(null);
  useEffect(() => void readCard(tile).then(setCard, setCard), [tile.id]);
  const title = `Edit: ${cardName(tile)}`;

  const draft = useDraft(`edit ${tile.id}`);

  async function send(shown: CardView, values: Values, key: string): Promise<void> {
    const changes = changesTo(shown, values);
    if (Object.keys(changes).length === 0) return;
    const now = await readCard(tile);
    const clash = fieldsFor(now).find(({ name, initial }) => {
      const before = asTyped(shown[name as keyof Editable]);
      return name in changes && initial !== before && initial !== asTyped(changes[name]);
    });
    if (!clash) return perform(action, tile, key, changes);
    setCard({ ...shown, [clash.name]: now[clash.name as keyof Editable] });
    const theirs = abridge(clash.initial ?? "", LONGEST_QUOTE);
    throw new Problem(409, `Someone has changed this meanwhile, to "${theirs}". Save again to replace it.`, clash.name);
  }

  // Cancelling drops the words, or the next edit, of another field, would save them too.
  function cancel(): void {
    draft.set({ ...draft.value, typed: {} });
    closeDialog();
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
          send={(values, key) => send(card, values, key)}
          onSent={closeDialog}
        >
          <button type="button" onClick={cancel}>
            Cancel
          </button>
        </Form>
      )}
    </Dialog>
  );
}
