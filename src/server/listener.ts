import { once } from "node:events";
import { createServer, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { ConfigError } from "../config/error.js";
import { messageOf } from "../core/errors.js";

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
  const inFlight = new Set<ServerResponse>();
  const http = createServer(TIME_LIMITS, (request, response) => {
    response.shouldKeepAlive &&= http.listening;
    inFlight.add(response.once("close", () => inFlight.delete(response)));
    // A body that is left half read would stall the connection, and with it the caller's next request.
    response.once("finish", () => request.complete || request.removeAllListeners("data").resume());
    handle(request, response);
  });
  try {
    await once(http.listen(port, host), "listening");
  } catch (error) {
    throw new ConfigError(`Cannot listen on ${host}:${port}; set HOST or PORT. (${messageOf(error)})`);
  }
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(http.address() as AddressInfo).port}`,
    isAnswering: () => inFlight.size > 0,
    refuseMore() {
      http.close();
      for (const response of inFlight) response.shouldKeepAlive = false;
    },
    hangUp: () => http.closeAllConnections(),
  };
}
