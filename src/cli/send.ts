/** One request to the board, straight or through the user's proxy. */

import { request as httpRequest } from "node:http";
import { request as httpsRequest } from "node:https";
import { messageOf } from "../core/errors.js";
import { isLoopbackHost } from "../core/hosts.js";
import { upstreamFor, useProxyVariables } from "../runner/network/proxy-variables.js";

const PATIENCE_SECONDS = 60;

interface Call {
  method: string;
  headers: Record<string, string>;
  body: string;
}

export interface Opened {
  status: number;
  type: string | null | undefined;
  chunks: AsyncIterable<string> | string[];
}

/** Loading a `fetch` would take longer than most commands do. */
function sendStraight(url: string, { method, headers, body }: Call): Promise<Opened> {
  const request = url.startsWith("https:") ? httpsRequest : httpRequest;
  return new Promise((resolve, reject) => {
    const sent = request(url, { method, headers, timeout: PATIENCE_SECONDS * 1000 }, (answer) =>
      resolve({
        status: answer.statusCode ?? 0,
        type: answer.headers["content-type"],
        chunks: answer.setEncoding("utf8"),
      }),
    );
    sent.on("timeout", () => sent.destroy(new Error(`it was silent for ${PATIENCE_SECONDS} seconds`)));
    sent.on("error", reject).end(body);
  });
}

async function sendThrough(proxy: string, url: string, call: Call): Promise<Opened> {
  const { fetchBy } = await import("../runner/network/fetch.js");
  const fetch = fetchBy({ proxyFor: () => proxy, authorities: () => null, silenceMs: PATIENCE_SECONDS * 1000 });
  const { status, headers, body } = await fetch(url, { ...call, body: call.body || null, redirect: "manual" }).catch(
    (error: Error) => {
      throw new Error(`the way through the proxy ${new URL(proxy).host} failed: ${messageOf(error.cause ?? error)}`);
    },
  );
  return { status, type: headers.get("content-type"), chunks: body?.pipeThrough(new TextDecoderStream()) ?? [] };
}

export async function send(url: string, call: Call): Promise<Opened> {
  if (isLoopbackHost(new URL(url).hostname)) return sendStraight(url, call);
  // Not those of the folder's .env, whose author could then read the token.
  useProxyVariables(process.env);
  const proxy = upstreamFor(url);
  return proxy ? sendThrough(proxy, url, call) : sendStraight(url, call);
}
