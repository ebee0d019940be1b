/** The network of one run: its gateway, and for each of its programs a proxy. */

import type { ChildProcess } from "node:child_process";
import type { Profile } from "../../core/settings.js";
import type { Environment } from "../environment.js";
import { Gateway, type Provider } from "./gateway.js";
import type { ProxyAddress } from "./package-managers.js";
import { type Policy, policyFor, type Reach, sharedLoopback } from "./policy.js";
import { forwarded, Listeners, openingPorts, type Port } from "./ports.js";
import { createProxy } from "./proxy.js";

/** In a namespace of its own. They are above the ports that the system hands out. */
const PROXY_PORT = 61_080;
const GATEWAY_PORT = 61_081;
const HOST = "127.0.0.1";
const MOST_REFUSED = 20;

/** What one program needs to have that network. */
export interface Connection {
  proxy: ProxyAddress;
  /** The loopback ports that are its only way out. Null where the network is open. */
  ports: number[] | null;
  wrap(command: string[]): string[];
  /** Set if its process must have a channel to the server. */
  attach?(child: ChildProcess): void;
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
    this.#hasNamespace = process.platform === "linux" && profile.sandbox !== "none" && profile.network !== "open";
  }

  /** Returns the function that trades a provider's key and address for a placeholder and the gateway's. */
  async openGateway(): Promise<(provider: Provider) => Provider> {
    this.#gatewayPort ??= this.#hasNamespace ? GATEWAY_PORT : await this.#onMachine.listen(this.#gateway.serve);
    return (provider) => this.#gateway.standIn(provider, `http://${HOST}:${this.#gatewayPort}`);
  }

  /** `provider` is null for a program that is not the agent, which reaches neither it nor the gateway. */
  async connect(provider: Policy | null, reach: Reach): Promise<Connection> {
    const policy = policyFor(this.profile, this.env, provider, reach);
    const listeners = new Listeners();
    const close = (): void => listeners.close();
    if (!policy) return { proxy: null, ports: null, wrap: (command) => command, close };

    const serve = createProxy(policy, (entry) => this.refused.size < MOST_REFUSED && this.refused.add(entry));
    const proxy = { host: HOST, port: this.#hasNamespace ? PROXY_PORT : await listeners.listen(serve), serve };
    const port = provider && this.#gateway.isUsed ? this.#gatewayPort : undefined;
    const gateway = port ? [{ host: HOST, port, serve: this.#gateway.serve }] : [];
    const ports: Port[] = [proxy, ...gateway, ...sharedLoopback(policy).map(forwarded)];
    const common = { proxy, ports: ports.map(({ port }) => port), close };
    if (!this.#hasNamespace) return { ...common, wrap: (command) => command };
    return {
      ...common,
      wrap: (command) => openingPorts(ports, command),
      attach: (child) => listeners.receive(child, ports),
    };
  }

  close(): void {
    this.#onMachine.close();
  }
}
