import type { JSX } from "preact";
import { cardName } from "../../core/text.js";
import type { Tile } from "../../core/views/overview.js";
import { post } from "../lib/api.js";
import { useSession } from "../lib/session.js";
import { inLocalTime } from "../lib/words.js";
import { CallButton } from "../parts/call-button.js";
import { closeDialog, Dialog, dialog } from "../parts/dialog.js";
import { Form, type Values } from "../parts/form.js";
import { Icon } from "../parts/icon.js";
import { Outside, Prose } from "../parts/text.js";
import { type Action, fieldsOf, offeredFor, perform, remediesFor } from "./table.js";

interface Props {
  action: Action;
  card: Tile;
}

function ActionDialog({ action, card }: Props): JSX.Element {
  const fields = fieldsOf(action, card, useSession());
  const send = (values: Values): Promise<void> => perform(action, card, values).then(closeDialog);
  return (
    <Dialog title={`${action.label}: ${cardName(card)}`} about={card.title}>
      <p>{action.effect}</p>
      {card.hold && (
        <div class="hold">
          <Prose text={inLocalTime(card.hold.detail, card.hold)} />
        </div>
      )}
      <Form draft={`${action.name} ${card.id}`} fields={fields} submit={action.label} send={send}>
        <button type="button" onClick={closeDialog}>
          Cancel
        </button>
      </Form>
    </Dialog>
  );
}

export const ask = (action: Action, card: Tile): void =>
  dialog.set(<ActionDialog key={`${action.name} ${card.id}`} action={action} card={card} />);

const start = async (action: Action, card: Tile): Promise<void> =>
  action.asks ? ask(action, card) : perform(action, card).then(closeDialog);

export function ActionButton({ action, card }: Props): JSX.Element {
  return (
    <CallButton run={() => start(action, card)} label={`${action.label} ${cardName(card)}`}>
      {action.label}
    </CallButton>
  );
}

export function MenuButton({ card }: { card: Tile }): JSX.Element {
  const open = (): void =>
    dialog.set(
      <Dialog title={cardName(card)} about={card.title}>
        <div class="menu">
          {offeredFor(card).map((action) => (
            <CallButton key={action.label} class="menu-item" run={() => start(action, card)}>
              <strong>{action.label}</strong> <span>{action.effect}</span>
            </CallButton>
          ))}
        </div>
      </Dialog>,
    );
  return (
    <button
      type="button"
      class="quiet"
      aria-haspopup="dialog"
      aria-label={`Actions for ${cardName(card)}`}
      onClick={open}
    >
      <Icon name="dots" />
    </button>
  );
}

export function ResumeAll({ repo }: { repo: string | null }): JSX.Element {
  return <CallButton run={() => post("/resume", { repo })}>Resume {repo ?? "the board"}</CallButton>;
}

/** The buttons that would get the card moving. It is empty where none is needed. */
export function Remedies({ card }: { card: Tile }): JSX.Element {
  const { hold, pull_request: pull } = card;
  const { install_url } = useSession();
  return (
    <div class="buttons remedies">
      {card.may_merge && pull && <Outside href={pull.url}>Merge on GitHub</Outside>}
      {hold?.reason === "not_installed" && install_url && <Outside href={install_url}>Install the App</Outside>}
      {hold?.reason === "board_paused" && <ResumeAll repo={null} />}
      {hold?.reason === "repo_paused" && <ResumeAll repo={card.repo} />}
      {remediesFor(card).map((action) => (
        <ActionButton key={action.label} action={action} card={card} />
      ))}
    </div>
  );
}
