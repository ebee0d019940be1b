/** What the code that writes a fixture and the code that reads it agree on. */

import { fileURLToPath } from "node:url";

export const folderOf = (format, name) => fileURLToPath(new URL(`format-${format}/${name}`, import.meta.url));

/** Stands for the fake GitHub's address, whose port differs each time. */
export const GITHUB_URL = "http://github.invalid";

/** A card's view without the board's own sentences, which a release may word anew. */
export function lastingPart({ hold, turn, cautions, ...card }) {
  return { ...card, hold: hold && { reason: hold.reason }, turn: { who: turn.who }, cautions: cautions?.length };
}
