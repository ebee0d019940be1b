import type { IncomingMessage, ServerResponse } from "node:http";
import { LIMITS, MB, megabytes } from "../core/tools/limits.js";
import type { Log } from "../core/tools/log.js";
import type { GitHubApp } from "../github/app.js";

export const WEBHOOK_PATH = "/api/github/webhooks";

/**
 * Anyone can send a body, and it is held whole before its signature is known. So all bodies share one allowance, of
 * which large ones may use only half: a flood of those leaves room for ordinary webhooks.
 */
const MOST_HELD = 64 * MB;
const LARGE_BODY = MB;

interface Answer {
  status: number;
  detail: string;
}

const NO_APP = { status: 404, detail: "This board has no GitHub App credentials." };
const TOO_LARGE = { status: 413, detail: `A webhook is at most ${megabytes(LIMITS.webhookBytes)}.` };
const NO_ROOM = {
  status: 503,
  detail: `The webhooks now arriving are past the limit of ${megabytes(MOST_HELD)} in all, or half that for large ones.`,
};
const NOT_STORED = { status: 503, detail: "The webhook could not be stored." };

/** `hold` is asked for room for each chunk, and is told the body's size with it. */
function readBody(request: IncomingMessage, hold: (size: number) => boolean): Promise<Buffer[] | Answer> {
  return new Promise((resolve) => {
    if (Number(request.headers["content-length"]) > LIMITS.webhookBytes) return resolve(TOO_LARGE);
    const chunks: Buffer[] = [];
    let size = 0;
    function refuse(answer: Answer): void {
      request.off("data", take);
      chunks.length = 0;
      resolve(answer);
    }
    function take(chunk: Buffer): void {
      size += chunk.length;
      if (size > LIMITS.webhookBytes) refuse(TOO_LARGE);
      else if (hold(size)) chunks.push(chunk);
      else refuse(NO_ROOM);
    }
    request.on("data", take);
    request.on("end", () => resolve(chunks));
    request.on("error", () => refuse({ status: 400, detail: "The body was cut off." }));
  });
}

/** Answers 2xx only for a webhook that is verified and on disk. It is the hot path, so it uses no framework. */
export function webhookEndpoint(
  link: { readonly github: GitHubApp | null },
  log: Log,
): (request: IncomingMessage, response: ServerResponse) => Promise<void> {
  let heldByAll = 0;

  async function receive(request: IncomingMessage): Promise<Answer> {
    const { github } = link;
    if (!github) return NO_APP;
    const header = (name: string): string | undefined => request.headers[name]?.toString();
    const [id, name] = [header("x-github-delivery"), header("x-github-event")];
    let held = 0;
    function hold(size: number): boolean {
      heldByAll += size - held;
      held = size;
      return heldByAll <= (size > LARGE_BODY ? MOST_HELD / 2 : MOST_HELD);
    }
    try {
      const chunks = await readBody(request, hold);
      if (!Array.isArray(chunks)) return chunks;
      // Emptied, since the request's listeners keep what was read for as long as the connection lives.
      const body = Buffer.concat(chunks.splice(0)).toString();
      const receipt = await github.receive({ id, name, signature: header("x-hub-signature-256"), body });
      if (receipt.status === 202) log.info({ delivery: id, event: name }, "webhook accepted");
      return receipt;
    } catch (err) {
      log.error({ err, delivery: id }, "webhook was not stored");
      return NOT_STORED;
    } finally {
      heldByAll -= held;
    }
  }

  return async (request, response) => {
    const { status, detail } = await receive(request);
    const type = status < 300 ? "application/json" : "application/problem+json";
    // Hanging up on a sender can cost it the answer. That is worth it only to shed load.
    const sheds = !request.complete && status !== TOO_LARGE.status;
    const body = JSON.stringify({ status, detail });
    const headers = { "content-type": type, "content-length": Buffer.byteLength(body) };
    response.writeHead(status, sheds ? { ...headers, connection: "close" } : headers).end(body);
  };
}
