import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo, Socket } from "node:net";
import { urlOf } from "../config/environment.js";
import { ConfigError } from "../config/error.js";
import { messageOf } from "../core/tools/errors.js";

/** A body that never ends must not keep its memory for long. GitHub gives up after ten seconds. */
const TIME_LIMITS = { requestTimeout: 30_000, headersTimeout: 30_000, connectionsCheckingInterval: 5000 };

export interface Listener {
  url: string;
  isAnswering(): boolean;
  /** Takes no more requests, and lets those in flight be answered. */
  refuseMore(): void;
  hangUp(): void;
}

export async function listen(host: string, port: number, handle: RequestListener): Promise<Listener> {
  // By connection: a set that each request joined and left would keep them all from being collected young.
  const latest = new Map<Socket, ServerResponse>();
  const http = createServer(TIME_LIMITS, (request, response) => {
    response.shouldKeepAlive &&= http.listening;
    latest.set(request.socket, response);
    // A body that is left half read would stall the connection, and with it the caller's next request.
    response.once("finish", () => request.complete || request.removeAllListeners("data").resume());
    handle(request, response);
  });
  http.on("connection", (socket) => socket.once("close", () => latest.delete(socket)));
  try {
    await once(http.listen(port, host), "listening");
  } catch (error) {
    throw new ConfigError(`Cannot listen on ${host}:${port}; set HOST or PORT. (${messageOf(error)})`);
  }
  return {
    url: urlOf(host, (http.address() as AddressInfo).port),
    isAnswering: () => [...latest.values()].some((response) => !response.writableFinished),
    refuseMore() {
      http.close();
      for (const response of latest.values()) response.shouldKeepAlive = false;
    },
    hangUp: () => http.closeAllConnections(),
  };
}
