/** The ports on a program's loopback that the server answers. */

import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server, type Socket } from "node:net";
import { pipeline } from "node:stream";
import type { Endpoint } from "../../core/tools/hosts.js";

export interface Port extends Endpoint {
  serve(socket: Socket): void;
}

/** Each connection costs the server two descriptors. */
const MOST_CONNECTIONS = 256;

/** The descriptor on which a program's wrapper has Node's channel to the server. */
const CHANNEL = 5;

/**
 * Runs first in a new network namespace. It opens each port there, hands the listening socket to the server, and exits.
 * So no process of the board's stays in the sandbox. A port that cannot be opened is still there through the proxy.
 */
const OPENER = `
const net = require("node:net");
const ports = JSON.parse(process.argv[1]);
let left = ports.length;
const done = () => --left || process.exit();
ports.forEach(([host, port], index) => {
  const server = net.createServer().on("error", done);
  server.listen(port, host, () => process.send(index, server, done));
});`;

const THEN_THE_PROGRAM = `NODE_CHANNEL_FD=${CHANNEL} NODE_OPTIONS= NODE_EXTRA_CA_CERTS= "$0" -e "$1" "$2" </dev/null || exit
shift 2; unset NODE_CHANNEL_FD NODE_CHANNEL_SERIALIZATION_MODE; exec "$@" ${CHANNEL}>&-`;

const bare = (host: string): string => (host === "localhost" ? "127.0.0.1" : host.replace(/^\[|\]$/g, ""));

/** The command that opens the ports, and then becomes `command`. */
export function openingPorts(ports: Port[], command: string[]): string[] {
  const listed = JSON.stringify(ports.map(({ host, port }) => [bare(host), port]));
  return ["/bin/sh", "-c", THEN_THE_PROGRAM, process.execPath, OPENER, listed, ...command];
}

/** Passes a connection on to that port of the server's own loopback. */
export const forwarded = (endpoint: Endpoint): Port => ({
  ...endpoint,
  serve(socket) {
    const host = endpoint.host.replace(/^\[|\]$/g, "");
    pipeline(socket, connect({ host, port: endpoint.port, allowHalfOpen: true }), socket, () => {});
  },
});

/** Listening sockets, and the connections that they have taken. */
export class Listeners {
  readonly #servers: Server[] = [];
  readonly #sockets = new Set<Socket>();

  /** Listens for a program that shares the machine's loopback. Returns the port that was free. */
  async listen(serve: Port["serve"]): Promise<number> {
    const server = this.#keep(createServer(), serve);
    await once(server.listen(0, "127.0.0.1"), "listening");
    return (server.address() as AddressInfo).port;
  }

  /** Takes the ports that `openingPorts` hands over. */
  receive(child: ChildProcess, ports: Port[]): void {
    child.on("message", (index, server) => {
      const port = ports[Number(index)];
      if (port && server) this.#keep(server as Server, port.serve);
    });
  }

  close(): void {
    for (const server of this.#servers.splice(0)) server.close();
    for (const socket of this.#sockets) socket.destroy();
  }

  #keep(server: Server, serve: Port["serve"]): Server {
    this.#servers.push(Object.assign(server, { allowHalfOpen: true, noDelay: true, maxConnections: MOST_CONNECTIONS }));
    return server
      .on("error", () => {})
      .on("connection", (socket) => {
        this.#sockets.add(socket.on("error", () => {}).on("close", () => this.#sockets.delete(socket)));
        serve(socket);
      });
  }
}
