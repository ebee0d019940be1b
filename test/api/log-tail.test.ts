import { appendFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openCli } from "../cli/world.js";
import { browserScene } from "../server/browser.js";
import { eventually } from "../server/real-server.js";

async function withLog(text) {
  const cli = await openCli();
  cli.add();
  mkdirSync(join(cli.folder, "logs"));
  cli.board.claimTask(1);
  appendFileSync(join(cli.folder, "logs/1.log"), text);
  return (query) => cli.get(`/cards/1/log?${query}`);
}

test("tail skips to a log's end, and never goes back", async () => {
  const read = await withLog(`${"x".repeat(1_000_000)}the end`);
  expect((await read("tail=7")).body).toMatchObject({ text: "the end", from: 1_000_000, next: 1_000_007, more: false });
  expect((await read("from=5&tail=3")).body).toMatchObject({ text: "end", from: 1_000_004 });
  expect((await read("from=1000005&tail=100")).body).toMatchObject({ text: "nd", from: 1_000_005 });
  expect((await read("tail=2000000")).body).toMatchObject({ from: 0, more: true });
  for (const bad of ["0", "-1", "many"])
    expect(await read(`tail=${bad}`)).toMatchObject({ status: 400, body: { detail: expect.stringContaining("tail") } });
});

test("the cut splits no character", async () => {
  const read = await withLog("a🎉語é🎉");
  const texts = [];
  for (let tail = 1; tail <= 14; tail++) {
    const { text, from, next } = (await read(`tail=${tail}`)).body;
    expect([next, next - from]).toEqual([14, Buffer.byteLength(text)]);
    texts.push(text);
  }
  expect([...new Set(texts)]).toEqual(["", "🎉", "é🎉", "語é🎉", "🎉語é🎉", "a🎉語é🎉"]);
});

test("no cut shows a part of a secret", async () => {
  const { server, browser, add } = await browserScene({ agent: 'echo "key ghp_$(printf "Z%.0s" $(seq 40)) used"' });
  const id = add();
  server.board.resumeTask(id);
  await eventually(() => expect(server.board.getCard(id).runs[0]?.ended_at).toBeTruthy());
  await browser.signIn();
  const end = async (tail) => (await (await browser.send(`/api/v1/cards/${id}/log?run=1&tail=${tail}`)).json()).text;
  const whole = await end(10_000);
  expect(whole).toContain("key [redacted] used");
  for (let tail = 1; tail < 60; tail += 4) expect(await end(tail)).toBe(whole.slice(-tail));
});
