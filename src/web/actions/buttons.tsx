import type { JSX } from "preact";
import { cardName } from "../../core/model/card.js";
import type { Tile } from "../../core/views/overview.js";
import { diffAddress } from "../diff/links.js";
import { useSession } from "../lib/session.js";
import { CallButton } from "../parts/call-button.js";
import { CancelButton, closeDialog, Dialog, dialog } from "../parts/dialog.js";
import { Form, type Values } from "../parts/form.js";
import { HoldDetail, Wanted } from "../parts/hold.js";
import { Icon } from "../parts/icon.js";
import { Outside } from "../parts/text.js";
import { EditDialog } from "./edit.js";
import { ResumeAll } from "./pause.js";
import { type Action, fieldsOf, offeredFor, perform, remediesFor } from "./table.js";

interface Props {
  action: Action;
  card: Tile;
}

function ActionDialog({ action, card }: Props): JSX.Element {
  const fields = fieldsOf(action, card, useSession());
  const title = `${action.label}: ${cardName(card)}`;
  const send = (values: Values): Promise<void> => perform(action, card, values);
  return (
    <Dialog title={title} about={card.title}>
      <p>{action.effect}</p>
      {card.hold && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <section class="hold" aria-label="Why it waits" tabIndex={0}>
          <div>
            <HoldDetail hold={card.hold} />
            <Wanted card={card} />
          </div>
        </section>
      )}
      <Form
        draft={`${action.name} ${card.id}`}
        about={title}
        fields={fields}
        submit={action.label}
        send={send}
        onSent={closeDialog}
      >
        <CancelButton />
      </Form>
    </Dialog>
  );
}

export function ask(action: Action, card: Tile): void {
  const Asking = action.name === "edit" ? EditDialog : ActionDialog;
  dialog.set(<Asking key={`${action.name} ${card.id}`} action={action} card={card} />);
}

type ButtonProps = Props & { inMenu?: boolean };

export function ActionButton({ action, card, inMenu }: ButtonProps): JSX.Element {
  const about = action.name === "unlink" ? `${cardName(card)}: ${action.label}` : `${action.label} ${cardName(card)}`;
  const [kind, label] = inMenu ? ["menu-item", undefined] : [undefined, about];
  const content = inMenu
    ? [<strong key="label">{action.label}</strong>, <span key="effect">{action.effect}</span>]
    : action.label;
  return action.asks ? (
    <button type="button" class={kind} aria-label={label} aria-haspopup="dialog" onClick={() => ask(action, card)}>
      {content}
    </button>
  ) : (
    <CallButton
      class={kind}
      label={label}
      about={about}
      run={() => perform(action, card)}
      onDone={inMenu ? closeDialog : undefined}
    >
      {content}
    </CallButton>
  );
}

function moveInMenu(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const items = [...event.currentTarget.querySelectorAll("button")];
  const at = items.indexOf(event.target as HTMLButtonElement);
  const to = { ArrowDown: (at + 1) % items.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  items.at(to)?.focus();
}

export function MenuButton({ card }: { card: Tile }): JSX.Element | null {
  const actions = offeredFor(card);
  if (actions.length === 0) return null;
  const open = (): void =>
    dialog.set(
      <Dialog title={cardName(card)} about={card.title}>
        <div class="menu" role="toolbar" aria-orientation="vertical" aria-label="Actions" onKeyDown={moveInMenu}>
          {actions.map((action) => (
            <ActionButton key={action.label} action={action} card={card} inMenu />
          ))}
        </div>
      </Dialog>,
    );
  return (
    <button
      type="button"
      class="quiet menu-button"
      aria-haspopup="dialog"
      aria-label={`Actions for ${cardName(card)}`}
      onClick={open}
    >
      <Icon name="dots" />
    </button>
  );
}

/** The buttons that would get the card moving. It is empty where none is needed. */
export function Remedies({ card }: { card: Tile }): JSX.Element {
  const { hold, pull_request: pull } = card;
  const { install_url } = useSession();
  return (
    <div class="buttons remedies">
      {card.may_merge && pull && <Outside href={pull.url}>Merge on GitHub</Outside>}
      {hold?.reason === "not_installed" && card.may_write && install_url && (
        <Outside href={install_url}>Install the App</Outside>
      )}
      {hold?.reason === "awaiting_allow" && card.may_write && (
        <a href={diffAddress(card, "?unpushed=true")}>Read the work</a>
      )}
      {hold?.reason === "board_paused" && <ResumeAll repo={null} />}
      {hold?.reason === "repo_paused" && <ResumeAll repo={card.repo} />}
      {remediesFor(card).map((action) => (
        <ActionButton key={action.label} action={action} card={card} />
      ))}
    </div>
  );
}
