/** Which commit of each card someone has last been shown, in this browser. */
import { useEffect } from "preact/hooks";
import type { CardPageAnswer } from "../../api/board.js";
import { useSession } from "../lib/session.js";

/** With the time, since another board at this address has had a card of the same number. */
const usePlace = ({ id, created_at }: CardPageAnswer): string =>
  `kanbounce-looked @${useSession().login ?? ""} K${id} ${created_at}`;

/**
 * The last look, if the card has moved on from it. `localStorage` has the last, and for the length of a visit
 * `sessionStorage` has the one before, so that drawing the new commit does not end the offer.
 */
export function useLastLook(card: CardPageAnswer, isVisiting: boolean): string | null {
  const place = usePlace(card);
  const looks = [localStorage.getItem(place), isVisiting ? sessionStorage.getItem(place) : null];
  return (card.judged_head && looks.find((look) => look !== null && look !== card.judged_head)) ?? null;
}

/** A visit lasts as long as the caller is on the page, and through a reload. */
export function useVisit(card: CardPageAnswer): void {
  const place = usePlace(card);
  useEffect(() => () => sessionStorage.removeItem(place), [place]);
}

export function useLookAt(card: CardPageAnswer, commit: string | null | undefined): void {
  const place = usePlace(card);
  useEffect(() => {
    const last = localStorage.getItem(place);
    if (!commit || commit === last) return;
    try {
      if (last !== null) sessionStorage.setItem(place, last);
      localStorage.setItem(place, commit);
    } catch {
      // With the storage full, nothing is offered next time.
    }
  }, [place, commit]);
}
