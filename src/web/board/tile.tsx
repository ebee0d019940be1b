import type { JSX } from "preact";
import { cardName } from "../../core/model/card.js";
import type { Tile } from "../../core/views/overview.js";
import { MenuButton, Remedies } from "../actions/buttons.js";
import { Badges } from "../parts/badges.js";
import { HoldNote } from "../parts/hold.js";
import { RepoName, When } from "../parts/text.js";
import { Doing } from "../transcript/doing.js";
import { dragging } from "./drag.js";

export function CardTile({ card }: { card: Tile }): JSX.Element {
  return (
    <li class="tile" data-card={card.id} {...dragging(card)}>
      <div class="tile-top">
        <b>{cardName(card)}</b>
        <RepoName card={card} />
        <When at={card.updated_at} />
        <MenuButton card={card} />
      </div>
      <a class="title" href={`/cards/${card.id}`} draggable={false} dir="auto">
        {card.title}
      </a>
      <Badges card={card} />
      {card.doing !== undefined && <Doing text={card.doing} />}
      {card.hold && <HoldNote card={card} hold={card.hold} />}
      <Remedies card={card} />
    </li>
  );
}
