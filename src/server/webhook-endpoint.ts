import type { IncomingMessage, ServerResponse } from "node:http";
import { LIMITS } from "../core/limits.js";
import type { Log } from "../core/log.js";
import type { GitHubApp } from "../github/app.js";

export const WEBHOOK_PATH = "/api/github/webhooks";

function answer(response: ServerResponse, status: number, detail: string): void {
  const type = status < 300 ? "application/json" : "application/problem+json";
  response.writeHead(status, { "content-type": type, ...(status === 413 && { connection: "close" }) });
  response.end(JSON.stringify({ status, detail }));
}

/** Null past the limit, of which no more is kept. */
function readBody(request: IncomingMessage): Promise<string | null> {
  return new Promise((resolve, reject) => {
    if (Number(request.headers["content-length"]) > LIMITS.webhookBytes) return resolve(null);
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= LIMITS.webhookBytes) chunks.push(chunk);
      else resolve(null);
    });
    request.on("end", () => resolve(Buffer.concat(chunks).toString()));
    request.on("error", reject);
  });
}

/** Answers 2xx only for a webhook that is verified and on disk. It is the hot path, so it uses no framework. */
export async function serveWebhook(
  github: GitHubApp | null,
  log: Log,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const header = (name: string): string | undefined => request.headers[name]?.toString();
  const id = header("x-github-delivery");
  if (!github) return answer(response, 404, "This board has no GitHub App credentials.");
  try {
    const body = await readBody(request);
    if (body === null) return answer(response, 413, "A webhook is at most 25 MB.");
    const webhook = { id, name: header("x-github-event"), signature: header("x-hub-signature-256"), body };
    const { status, detail } = await github.receive(webhook);
    answer(response, status, detail);
  } catch (err) {
    log.error({ err, delivery: id }, "webhook was not stored");
    answer(response, 503, "The webhook could not be stored.");
  }
}
