/** The boxes of task lists. GitHub reports a click on one as an edit. */

export const withoutTicks = (text: string): string => text.replace(/^([ \t>]*(?:[-*+]|\d+[.)]) +)\[[xX]\]/gm, "$1[ ]");

/** Whether `after` is `before` with more boxes ticked. To clear one is to ask again. */
export const onlyTicks = (before: string, after: string): boolean =>
  withoutTicks(before) === withoutTicks(after) &&
  before.split("").every((character, at) => character === after[at] || character === " ");
