/** One action for all the cards of one cause. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { cardName } from "../../core/model/card.js";
import { plural } from "../../core/text/plain.js";
import type { Tile } from "../../core/views/overview.js";
import { Menu, MenuWords, WhyItWaits } from "../actions/buttons.js";
import { send } from "../actions/perform.js";
import { type Action, fieldsOf, isRemedy, offeredFor, remediesFor } from "../actions/table.js";
import { Problem } from "../lib/api.js";
import { tell } from "../lib/notices.js";
import { useSession } from "../lib/session.js";
import { CancelButton, closeDialog, Dialog, dialog } from "../parts/dialog.js";
import { Form, type Values } from "../parts/form.js";

type Cards = [Tile, ...Tile[]];

const waysOut = (card: Tile): Action[] => [
  ...remediesFor(card),
  ...offeredFor(card).filter(({ name }) => name === "archive" && !isRemedy(card, name)),
];

const ownAction = (card: Tile, { name }: Action): Action | undefined =>
  waysOut(card).find((action) => action.name === name);

const CardList = ({ cards }: { cards: Tile[] }): JSX.Element => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
  <ul class="together" tabIndex={0} aria-label="Cards">
    {cards.map((card) => (
      <li key={card.id}>
        <b>{cardName(card)}</b> <bdi>{card.title}</bdi>
      </li>
    ))}
  </ul>
);

function TogetherDialog({ action, cards }: { action: Action; cards: Cards }): JSX.Element {
  const [left, setLeft] = useState<Tile[]>(cards);
  const session = useSession();
  const title = `${action.label}: ${plural(left.length, "card")}`;

  /** A card that fails keeps no other from its turn. One that the board refuses has changed, and must be read by itself. */
  async function sendAll(values: Values, key: string): Promise<void> {
    const failures: [Tile, Problem][] = [];
    for (const card of left) {
      const own = ownAction(card, action) ?? action;
      await send(own, card, `${key}-${card.id}`, own.asks ? values : undefined).catch((problem: Problem) =>
        failures.push([card, problem]),
      );
    }
    const done = left.filter((card) => failures.every(([failed]) => failed !== card));
    if (done.length > 0) tell({ text: `${action.label}: done for ${done.map(cardName).join(", ")}.` });
    const refused = failures.filter(([, { status }]) => status === 409).map(([card]) => card);
    const [card, problem] = failures.find(([, { status }]) => status !== 409) ?? [];
    if (refused.length > 0) {
      const text = `${action.label}: refused for ${refused.map(cardName).join(", ")}. Open each to see what has changed.`;
      tell({ text, isFailure: true });
    }
    if (!card || !problem) return;
    setLeft(left.filter((each) => !done.includes(each) && !refused.includes(each)));
    throw new Problem(problem.status, `${cardName(card)}: ${problem.message}`, problem.field);
  }

  return (
    <Dialog title={title}>
      <p>{action.effect}</p>
      <WhyItWaits card={cards[0]} />
      <CardList cards={left} />
      <Form
        draft={`${action.name} ${cards.map(({ id }) => id)}`}
        about={title}
        fields={action.asks ? fieldsOf(action, cards[0], session) : []}
        submit={action.label}
        send={sendAll}
        onSent={closeDialog}
      >
        <CancelButton />
      </Form>
    </Dialog>
  );
}

export function TogetherButton({ cards: [first, ...others] }: { cards: Tile[] }): JSX.Element | null {
  if (!first) return null;
  const cards: Cards = [first, ...others];
  const shared = waysOut(first).filter((action) => others.every((card) => ownAction(card, action)));
  if (shared.length === 0) return null;
  const choose = (): void =>
    dialog.set(
      <Dialog title={`${cards.length} cards with one cause`}>
        <CardList cards={cards} />
        <Menu>
          {shared.map((action) => (
            <button
              key={action.name}
              type="button"
              class="menu-item"
              onClick={() => dialog.set(<TogetherDialog action={action} cards={cards} />)}
            >
              <MenuWords action={action} />
            </button>
          ))}
        </Menu>
      </Dialog>,
    );
  return (
    <button type="button" aria-haspopup="dialog" title="All the cards that have this cause" onClick={choose}>
      All {cards.length}…
    </button>
  );
}
