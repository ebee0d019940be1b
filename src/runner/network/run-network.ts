/** The network of one run: its gateway, and for each of its programs a proxy. */

import type { ChildProcess } from "node:child_process";
import type { Readable } from "node:stream";
import { hasOpenNetwork, type Profile } from "../../core/model/settings.js";
import { ANY_LOCAL_PORT, type Endpoint, isAnyLocalPort } from "../../core/tools/hosts.js";
import { LIMITS } from "../../core/tools/limits.js";
import type { Environment } from "../tools/environment.js";
import { watchForDenials } from "./denials.js";
import { Gateway, type Provider } from "./gateway.js";
import { type Loopback, machineLoopback, ownLoopback } from "./loopback.js";
import { type Policy, policyFor, type Reach, sharedLoopback } from "./policy.js";
import { forwarded, Listeners, openingPorts, type Port } from "./ports.js";
import { createProxy } from "./proxy.js";

/** The ports in a program's own namespace. They are above those that the system hands out. */
const PROXY_PORT = 61_080;
const GATEWAY_PORT = 61_081;
const HOST = "127.0.0.1";
const MOST_REFUSED = 20;

/** What one program may reach. */
export interface Access {
  /** Only the agent has a provider, and the gateway with it. */
  provider?: Policy | null;
  reach: Reach;
  loopback?: Loopback;
  /** A service's place on that loopback, from 1. Each has a proxy of its own there. */
  seat?: number;
}

/** What one program needs to have that network. */
export interface Connection {
  /** Null where the network is open. */
  proxy: Endpoint | null;
  /** The loopback ports that are its only way out. Null where the network is open. */
  ports: number[] | null;
  /** Where the program shares the machine's loopback: the ports on which it may listen, or all of them, both ways. */
  ownPorts?: number[] | "all";
  joins?: string[];
  /** The entries that would have let this program through. */
  refused: ReadonlySet<string>;
  wrap(command: string[]): string[];
  /** Set if the program's process must have a channel to the server. */
  attach?(child: ChildProcess): void;
  /** Set if only what the program prints can tell that it was refused. */
  watch?(output: Readable): void;
  close(): void;
}

export class RunNetwork {
  readonly refused = new Set<string>();
  readonly #gateway = new Gateway();
  readonly #onMachine = new Listeners();
  readonly #hasNamespace: boolean;
  #gatewayPort: number | undefined;

  constructor(
    private readonly profile: Profile,
    private readonly env: Environment,
  ) {
    this.#hasNamespace = process.platform === "linux" && !hasOpenNetwork(profile);
  }

  /** Returns the function that trades a provider's key and address for a placeholder and the gateway's. */
  async openGateway(): Promise<(provider: Provider) => Provider> {
    this.#gatewayPort ??= this.#hasNamespace ? GATEWAY_PORT : await this.#onMachine.listen(this.#gateway.serve);
    return (provider) => this.#gateway.standIn(provider, `http://${HOST}:${this.#gatewayPort}`);
  }

  /** Where a program and its services meet. `onWait` is called again and again while another run has their ports. */
  share(ports: number[], onWait: () => void, signal: AbortSignal): Promise<Loopback> {
    return this.#hasNamespace ? ownLoopback(ports, this.env.PATH) : machineLoopback(ports, onWait, signal);
  }

  /** Whether that port of a program's own loopback leads to the server. */
  isServers(port: number): boolean {
    const policy = this.#hasNamespace && policyFor(this.profile, this.env, null, "registries");
    if (!policy) return false;
    const isBoards = port >= PROXY_PORT - LIMITS.services && port <= GATEWAY_PORT;
    return isBoards || sharedLoopback(policy).some((endpoint) => endpoint.port === port);
  }

  async connect({ provider = null, reach, loopback, seat = 0 }: Access): Promise<Connection> {
    const policy = policyFor(this.profile, this.env, provider, reach);
    const listeners = new Listeners();
    const refused = new Set<string>();
    const close = (): void => listeners.close();
    if (!policy) return { proxy: null, ports: null, refused, wrap: (command) => command, close };

    const onRefused = (entry: string): void => {
      for (const list of [refused, this.refused]) if (list.size < MOST_REFUSED) list.add(entry);
    };
    const serve = createProxy(policy, onRefused);
    const proxy = { host: HOST, port: this.#hasNamespace ? PROXY_PORT - seat : await listeners.listen(serve), serve };
    const port = provider && this.#gateway.isUsed ? this.#gatewayPort : undefined;
    const gateway = port ? [{ host: HOST, port, serve: this.#gateway.serve }] : [];
    const ports: Port[] = [proxy, ...gateway, ...sharedLoopback(policy).map(forwarded)];
    const common = { proxy, ports: [...ports.map(({ port }) => port), ...(loopback?.ports ?? [])], refused, close };
    if (!this.#hasNamespace) {
      const shared: Connection = { ...common, wrap: (command) => command };
      if (policy.named.some(isAnyLocalPort)) return { ...shared, ownPorts: "all" };
      const watch = (output: Readable): void => watchForDenials(output, () => onRefused(ANY_LOCAL_PORT));
      return { ...shared, ownPorts: loopback?.ports ?? [], watch };
    }
    return {
      ...common,
      joins: loopback?.joins,
      wrap: (command) => openingPorts(ports, command),
      attach: (child) => listeners.receive(child, ports),
    };
  }

  close(): void {
    this.#onMachine.close();
  }
}
