import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { logPathOf, RunLog, StoredLog } from "../../src/runner/log/log.js";
import { transcriptAt } from "../../src/runner/transcript/page.js";
import { readLog } from "../../src/server/log-reader.js";
import { tempFolder } from "../support/board.js";

async function wholeLog(home) {
  let text = "";
  for (let page = { next: 0, more: true }; page.more; text += page.text)
    page = await readLog(home, { run: 1, from: page.next, live: true });
  return text;
}

test.each([
  ["abcdef", "abcdef"],
  ["abcdefgh", "abcdefgh"],
  ["abcdefghijklmn", "abcd\n[6 bytes left out]\nklmn"],
])("a log has both ends of %s while it is open, and after it is opened again", async (output, kept) => {
  const home = tempFolder();
  const log = new RunLog(logPathOf(home, 1), 4);
  for (const chunk of output.match(/.{1,3}/g)) log.write(Buffer.from(chunk));
  expect(await wholeLog(home)).toBe(kept);
  log.close();
  const again = new RunLog(logPathOf(home, 1), 4);
  again.write(Buffer.from("!"));
  again.close();
  expect([again.size, (await wholeLog(home)).slice(-4)]).toEqual([output.length + 1, `${output.slice(-3)}!`]);
});

test("a watcher gets whole lines in order, up to the last, and is told where it has missed any", async () => {
  const folder = tempFolder();
  let count = 0;
  const steps = fc.array(fc.record({ width: fc.nat(6), reads: fc.boolean() }), { minLength: 1, maxLength: 40 });
  await fc.assert(
    fc.asyncProperty(steps, async (all) => {
      const path = join(folder, String(count++));
      const log = new RunLog(path, 32);
      const lines = all.map(({ width }, index) => `${index}${"x".repeat(width)};`);
      const seen = [];
      let from = 0;
      async function catchUp() {
        for (let more = true; more; ) {
          const part = await transcriptAt(await StoredLog.at(path), from, true);
          expect(part.next > from || !part.more).toBe(true);
          seen.push(...part.entries.flatMap(({ kind, text }) => (kind === "notice" ? "gap" : text.trim().split("\n"))));
          [from, more] = [part.next, part.more];
        }
      }
      for (const [index, { reads }] of all.entries()) {
        log.write(Buffer.from(lines[index]));
        if (reads) await catchUp();
        log.write(Buffer.from("\n"));
      }
      log.close();
      await catchUp();
      expect(seen.at(-1)).toBe(lines.at(-1));
      for (const [index, line] of seen.entries()) {
        if (line === "gap") continue;
        expect(lines).toContain(line);
        if (seen[index - 1] !== "gap") expect(lines[lines.indexOf(line) - 1]).toBe(seen[index - 1]);
      }
    }),
    { seed: 1, numRuns: 100 },
  );
});
