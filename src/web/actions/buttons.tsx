import type { ComponentChildren, JSX } from "preact";
import { cardName } from "../../core/model/card.js";
import { plural } from "../../core/text/plain.js";
import type { Tile } from "../../core/views/overview.js";
import { addressOf, showsUnpushed } from "../desk/sitting.js";
import { useUnsent } from "../diff/review.js";
import { useCell } from "../lib/cell.js";
import { useSession } from "../lib/session.js";
import { isQuestion } from "../lib/words.js";
import { CallButton } from "../parts/call-button.js";
import { CancelButton, closeDialog, Dialog, dialog } from "../parts/dialog.js";
import { Form, type Values } from "../parts/form.js";
import { HoldDetail, Wanted } from "../parts/hold.js";
import { Icon } from "../parts/icon.js";
import { Outside } from "../parts/text.js";
import { EditDialog } from "./edit.js";
import { asTold, isSecondPress, perform, refusedOn } from "./perform.js";
import { type Action, fieldsOf, isRemedy, isRow, offeredFor, remediesFor } from "./table.js";

interface Props {
  action: Action;
  card: Tile;
}

export function WhyItWaits({ card }: { card: Tile }): JSX.Element | null {
  if (!card.hold) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
    <section class="hold" aria-label="Why it waits" tabIndex={0}>
      <div>
        <HoldDetail hold={card.hold} />
        <Wanted card={card} />
      </div>
    </section>
  );
}

/** It keeps to the card as it was when it opened, until a refusal has said what is new. */
function ActionDialog({ action, card: opened }: Props): JSX.Element {
  useCell(refusedOn);
  const card = asTold(action, opened);
  const unsent = useUnsent(card);
  const fields = fieldsOf(action, card, useSession());
  const title = `${action.label}: ${cardName(card)}`;
  const send = (values: Values, key: string): Promise<void> => perform(action, card, key, values);
  return (
    <Dialog title={title} about={card.title}>
      <p>{action.effect}</p>
      <WhyItWaits card={card} />
      {unsent > 0 && (
        <p class="banner">
          Your review has {plural(unsent, "unsent comment")}, which this does not send.{" "}
          <a href={addressOf(card)} onClick={closeDialog}>
            Go to the review
          </a>
        </p>
      )}
      <Form
        // Words that were typed for one question are not offered as the answer to the next.
        draft={`${action.name} ${card.id} ${isQuestion(card) ? card.hold?.detail : ""}`}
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

export const MenuWords = ({ action }: { action: Action }): JSX.Element => (
  <>
    <strong>{action.label}</strong>
    <span>{action.effect}</span>
  </>
);

const finishes = ({ name }: Action): boolean => name === "complete" || name === "accept";

/** `f` finishes a card that waits only for that, and `r` replies to any. */
function shortcutFor(action: Action, card: Tile): string | undefined {
  const { name } = action;
  if (name === "route" || name === "bounce") return "r";
  if (name === "undo") return "u";
  return finishes(action) && isRemedy(card, name) ? "f" : undefined;
}

export function ActionButton({ action, card, inMenu }: Props & { inMenu?: boolean }): JSX.Element {
  const about = action.name === "unlink" ? `${cardName(card)}: ${action.label}` : `${action.label} ${cardName(card)}`;
  const [kind, label, shortcut] = inMenu ? ["menu-item"] : [undefined, about, shortcutFor(action, card)];
  const content = inMenu ? <MenuWords action={action} /> : action.label;
  const leavesReview = useUnsent(card) > 0 && finishes(action);
  return action.asks || leavesReview ? (
    <button
      type="button"
      class={kind}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-haspopup="dialog"
      onClick={() => ask(action, card)}
    >
      {content}
    </button>
  ) : (
    <CallButton
      class={kind}
      label={label}
      about={about}
      shortcut={shortcut}
      isCramped={isRow(card) && !inMenu}
      run={async (key) => (finishes(action) && isSecondPress(card)) || perform(action, card, key)}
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

export const Menu = ({ children }: { children: ComponentChildren }): JSX.Element => (
  <div class="menu" role="toolbar" aria-orientation="vertical" aria-label="Actions" onKeyDown={moveInMenu}>
    {children}
  </div>
);

export function MenuButton({ card }: { card: Tile }): JSX.Element | null {
  const actions = offeredFor(card);
  if (actions.length === 0) return null;
  const open = (): void =>
    dialog.set(
      <Dialog title={cardName(card)} about={card.title}>
        <Menu>
          {actions.map((action) => (
            <ActionButton key={action.label} action={action} card={card} inMenu />
          ))}
        </Menu>
      </Dialog>,
    );
  return (
    <button
      type="button"
      class="quiet menu-button"
      aria-haspopup="dialog"
      aria-keyshortcuts="m"
      aria-label={`Actions for ${cardName(card)}`}
      onClick={open}
    >
      <Icon name="dots" />
    </button>
  );
}

/** The buttons that would get the card moving. It is empty where none is needed. */
export function Remedies({ card, children }: { card: Tile; children?: ComponentChildren }): JSX.Element {
  const { hold, pull_request: pull } = card;
  const { install_url } = useSession();
  const hasUnsent = useUnsent(card) > 0;
  return (
    <div class="buttons remedies">
      {card.may_merge && pull && (
        <Outside href={pull.url} shortcut={hasUnsent ? undefined : "f"}>
          Merge on GitHub
        </Outside>
      )}
      {hold?.reason === "not_installed" && card.may_write && install_url && (
        <Outside href={install_url}>Install the App</Outside>
      )}
      {showsUnpushed(card) && !isRow(card) && !location.search.includes("unpushed") && (
        <a href={addressOf(card)}>Read the work</a>
      )}
      {remediesFor(card).map((action) => (
        <ActionButton key={action.label} action={action} card={card} />
      ))}
      {children}
    </div>
  );
}
