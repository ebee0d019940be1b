import { createHmac } from "node:crypto";
import type { App } from "./app.js";
import type { Json } from "./model.js";

export interface Delivery {
  guid: string;
  event: string;
  action: string | undefined;
  body: string;
  signature: string;
  headers: Record<string, string>;
}

export type Transport = (delivery: Delivery) => unknown;

/** Signs deliveries and sends them one at a time. Like GitHub, it never retries. */
export class Webhooks {
  /** Every delivery ever made, whatever became of it. */
  readonly all: Delivery[] = [];
  readonly failed: { delivery: Delivery; error: unknown }[] = [];
  private held: Delivery[] | null = null;
  private queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly app: App,
    private readonly transport: Transport,
  ) {}

  emit(event: string, payload: Json): void {
    const guid = `00000000-0000-4000-8000-${String(this.all.length + 1).padStart(12, "0")}`;
    const body = JSON.stringify(payload);
    const signature = `sha256=${createHmac("sha256", this.app.webhookSecret).update(body).digest("hex")}`;
    const headers = {
      "content-type": "application/json",
      "x-github-delivery": guid,
      "x-github-event": event,
      "x-hub-signature-256": signature,
    };
    const delivery = { guid, event, action: payload.action as string | undefined, body, signature, headers };
    this.all.push(delivery);
    if (this.held) this.held.push(delivery);
    else void this.send(delivery);
  }

  /** Keeps new deliveries back until `release` or `lose`. */
  hold(): void {
    this.held ??= [];
  }

  /** Stops holding, and hands over what was held without sending it. */
  lose(): Delivery[] {
    const held = this.held ?? [];
    this.held = null;
    return held;
  }

  release(): Promise<void> {
    return this.send(...this.lose());
  }

  /** Sends deliveries in the order given, for the first time or again. */
  send(...deliveries: Delivery[]): Promise<void> {
    for (const delivery of deliveries) this.queue = this.queue.then(() => this.attempt(delivery));
    return this.queue;
  }

  /** Waits for every delivery under way, and for those that they cause. */
  async delivered(): Promise<void> {
    let awaited: Promise<void>;
    do {
      awaited = this.queue;
      await awaited;
    } while (awaited !== this.queue);
  }

  private async attempt(delivery: Delivery): Promise<void> {
    try {
      await this.transport(delivery);
    } catch (error) {
      this.failed.push({ delivery, error });
    }
  }
}

export async function post(url: string, { headers, body }: Delivery): Promise<void> {
  const response = await fetch(url, { method: "POST", headers, body, signal: AbortSignal.timeout(10_000) });
  const answer = await response.text();
  if (!response.ok) throw new Error(`The webhook was answered with ${response.status}: ${answer}`);
}
