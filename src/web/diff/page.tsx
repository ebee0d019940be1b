import type { JSX } from "preact";
import type { CardPageAnswer } from "../../api/board.js";
import { cardName } from "../../core/model/card.js";
import { useReading } from "../lib/reading.js";
import { useTitle } from "../lib/router.js";
import { Icon } from "../parts/icon.js";
import { Blank, Loading, ReadingFault } from "../parts/text.js";
import { Change } from "./change.js";

export function DiffPage({ id, url }: { id: number; url: URL }): JSX.Element {
  const { answer: card, problem } = useReading<CardPageAnswer>(`/board/cards/${id}`, { card: id, gapMs: 150 });
  useTitle(`Changes of ${cardName({ id })} ${card?.title ?? ""}`);
  if (!card && !problem) return <Loading />;
  if (!card || problem?.status === 404) {
    return (
      <Blank title={problem?.message ?? ""}>
        <a href="/">Back to the board</a>
      </Blank>
    );
  }
  return (
    <div class="page diff">
      <div class="card-top">
        <a class="back" href={`/cards/${cardName(card)}`}>
          <Icon name="back" /> {cardName(card)}
        </a>
        <h1>
          <span class="name">Changes</span> <bdi>{card.title}</bdi>
        </h1>
      </div>
      <ReadingFault problem={problem} />
      <Change card={card} url={url} />
    </div>
  );
}
