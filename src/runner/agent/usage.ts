/** What programs report of their tokens and dollars. Null is a figure that was not reported. */

/** Input counts the tokens that were read from the cache, or written to it. */
export type Figures = Record<
  "inputTokens" | "cacheReadTokens" | "cacheWriteTokens" | "outputTokens" | "costUsd",
  number | null
>;

/** One request's figures, or a sum of several, with the model if the program names it. */
export interface Charge extends Figures {
  model: string | null;
}

export const NO_FIGURES: Figures = {
  inputTokens: null,
  cacheReadTokens: null,
  cacheWriteTokens: null,
  outputTokens: null,
  costUsd: null,
};

export const charge = (known: Partial<Charge>): Charge => ({ ...NO_FIGURES, model: null, ...known });

function combine(a: Figures, b: Figures, operation: (a: number | null, b: number | null) => number | null): Figures {
  const names = Object.keys(NO_FIGURES) as (keyof Figures)[];
  return Object.fromEntries(names.map((name) => [name, operation(a[name], b[name])])) as Figures;
}

export const totalOf = (parts: Figures[]): Figures =>
  parts.reduce((sum, part) => combine(sum, part, (x, y) => (x === null ? y : x + (y ?? 0))), NO_FIGURES);

/** What a running total has gained. One that fell was started again, so all of it is new. */
export const gainOver = (total: Figures, earlier: Figures): Figures =>
  combine(total, earlier, (now, then) => (now === null || then === null || now < then ? now : now - then));

export const isBlank = ({ inputTokens, outputTokens, costUsd }: Figures): boolean =>
  inputTokens === null && outputTokens === null && costUsd === null;
