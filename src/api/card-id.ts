// The CLI and the page load this file, so it imports nothing.

/** The number in `12`, `K12` or `k12`. Null for anything else. */
export function parseCardId(written: string): number | null {
  const digits = /^k?(\d{1,15})$/i.exec(written.trim())?.[1];
  return digits === undefined ? null : Number(digits);
}

export const CARD_ID_FORM = "a card ID such as 12 or K12";

export const notACardId = (written: string): string => `${JSON.stringify(written)} is not ${CARD_ID_FORM}.`;
