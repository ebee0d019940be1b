export const describeViolations = ({ seed, violations }) =>
  violations.map(({ promise, text }) => `Seed ${seed} breaks promise ${promise}: ${text}`).join("\n");

export const describeFailure = (outcome) =>
  [...outcome.trace, "", describeViolations(outcome), `Replay it: npm run simulate -- --seed ${outcome.seed}`].join(
    "\n",
  );

export function addTally(sum, tally) {
  for (const [what, count] of Object.entries(tally)) sum[what] = (sum[what] ?? 0) + count;
}

export const describeTally = (tally) =>
  Object.keys(tally)
    .sort()
    .map((what) => `${tally[what].toLocaleString("en").padStart(11)}  ${what}`)
    .join("\n");
