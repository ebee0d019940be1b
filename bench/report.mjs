const { stderr } = process;
const CLEAR_LINE = "\r\x1b[K";

export function progress(text) {
  const line = `${Math.round(process.uptime())} s ${text}`;
  stderr.write(stderr.isTTY ? CLEAR_LINE + line.slice(0, stderr.columns - 1) : `${line}\n`);
}

/** A figure with no `met` has no target. */
export function showRow(name, title, figures) {
  if (stderr.isTTY) stderr.write(CLEAR_LINE);
  console.log(`\n${name}: ${title}`);
  const width = Math.max(...figures.map(({ what }) => what.length));
  for (const { what, found, target, met } of figures) {
    const verdict = met === undefined ? "" : met ? "met" : "MISSED";
    console.log(`  ${verdict.padEnd(7)}${what.padEnd(width)}  ${found}${target ? ` (target: ${target})` : ""}`);
  }
}

export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];
export const median = (values) => quantile(values, 0.5);

export const number = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });
export const ms = (value) => `${number(value)} ms`;

/** Compares the medians of two lists of times. Without `most` it has no target. */
export function against(what, times, baseline, baselineTimes, most) {
  const [own, base] = [median(times), median(baselineTimes)];
  const found = `${ms(own)}; ${baseline} ${ms(base)}; ${(own / base).toFixed(2)} times`;
  return { what, found, ...(most && { target: `at most ${most}`, met: own <= most * base }) };
}

export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}
