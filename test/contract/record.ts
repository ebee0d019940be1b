/** Runs before each test file, and keeps one example of each shape that goes to or comes from the stand-in. */

import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { appendFileSync } from "node:fs";
import { join, relative } from "node:path";
import { threadId } from "node:worker_threads";
import { afterAll, expect, inject } from "vitest";
import { shapeOf } from "./shape.js";

const CHANNEL = "kanbounce:stand-in";
const path = join(inject("contractExamples"), `${process.pid}-${threadId}.jsonl`);
const seen = new Set();
const reading = new Set();

function keep(example) {
  const shape = shapeOf(example);
  if (seen.has(shape)) return;
  seen.add(shape);
  appendFileSync(path, `${JSON.stringify({ shape, example })}\n`);
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text || undefined;
  }
}

async function record({ request, response }, file) {
  // A caller that was killed may have sent only half.
  const texts = await Promise.all([request.text(), response.text()]).catch(() => null);
  if (!texts) return;
  const { pathname, searchParams } = new URL(request.url);
  const call = { file, method: request.method, path: pathname.replace(/^\/api(\/v3)?/, "") };
  const [body, answer] = texts.map(parsed);
  // The stand-in's own tests call it themselves, and wrongly on purpose.
  if (!file.startsWith("test/fake-github/")) keep({ ...call, kind: "request", query: [...searchParams], body });
  const isJson = /^application\/json/.test(response.headers.get("content-type") ?? "");
  const operation = call.path === "/graphql" ? body : undefined;
  keep({ ...call, kind: "answer", status: response.status, body: isJson ? answer : undefined, operation });
}

function listen(exchange) {
  const recorded = record(exchange, relative(".", expect.getState().testPath)).then(() => reading.delete(recorded));
  reading.add(recorded);
}

subscribe(CHANNEL, listen);
afterAll(async () => {
  unsubscribe(CHANNEL, listen);
  await Promise.all(reading);
});
