/** A card's change, with what is known of it and what can be done about it. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { cardName } from "../../core/model/card.js";
import { EvidencePanel } from "../card/evidence.js";
import { Heading } from "../card/heading.js";
import { Cautions } from "../card/side.js";
import { AuthorsWords } from "../card/summary.js";
import type { Problem } from "../lib/api.js";
import { useReading } from "../lib/reading.js";
import { useTitle } from "../lib/router.js";
import { Loading, NotFound, ReadingFault } from "../parts/text.js";
import { Change } from "./change.js";

/** The card as its actions are to know it: a commit that has not been shown has not been seen, and is not allowed from here. */
function useAsShown(card: CardPageAnswer, commit: string | null): CardPageAnswer {
  const [lastSeqs] = useState(new Map<string | null, number>());
  lastSeqs.set(card.head, card.seq);
  return {
    ...card,
    seq: (commit !== null && lastSeqs.get(commit)) || card.seq,
    offered: card.offered.filter((name) => name !== "allow"),
    remedies: card.remedies.filter(({ name }) => name !== "allow"),
  };
}

function Review({ card, url, problem }: { card: CardPageAnswer; url: URL; problem?: Problem }): JSX.Element {
  const [commit, setCommit] = useState<string | null>(null);
  return (
    <div class="page">
      <Heading card={useAsShown(card, commit)} />
      <ReadingFault problem={problem} />
      <Cautions card={card} />
      <div class="side-by-side">
        <AuthorsWords card={card} showsTask />
        <EvidencePanel card={card} />
      </div>
      <Change card={card} url={url} onShown={setCommit} />
    </div>
  );
}

export function DiffPage({ id, url }: { id: number; url: URL }): JSX.Element {
  const { answer: card, problem } = useReading<CardPageAnswer>(`/board/cards/${id}`, { card: id, gapMs: 150 });
  useTitle(`Changes of ${cardName({ id })} ${card?.title ?? ""}`);
  if (!card && !problem) return <Loading />;
  if (!card || problem?.status === 404) return <NotFound why={problem?.message ?? ""} />;
  return <Review {...{ card, url, problem }} />;
}
