import type { AnyMessage, Stream } from "@agentclientprotocol/sdk";
import { textAt, valueAt } from "../tools/json.js";

/** The SDK's stream, over a program's lines. */
export class Channel {
  readonly stream: Stream;
  private readonly awaited = new Set<unknown>();
  private incoming: ReadableStreamDefaultController<AnyMessage> | null = null;

  constructor(send: (line: string) => void) {
    const readable = new ReadableStream<AnyMessage>({
      start: (controller) => {
        this.incoming = controller;
      },
      cancel: () => {
        this.incoming = null;
      },
    });
    const writable = new WritableStream<AnyMessage>({
      write: (message) => {
        if ("method" in message && "id" in message) this.awaited.add(message.id);
        send(JSON.stringify(message));
      },
    });
    this.stream = { readable, writable };
  }

  /** Only requests and awaited answers go on. The SDK prints anything else, and a job's console takes commands. */
  receive(message: unknown): void {
    const id = valueAt(message, "id");
    if (id === undefined || textAt(message, "jsonrpc") !== "2.0") return;
    const isAnswer = valueAt(message, "method") === undefined && this.awaited.delete(id);
    if (isAnswer || textAt(message, "method")) this.incoming?.enqueue(message as AnyMessage);
  }

  /** What has been received is still read, and then each open request fails. */
  close(): void {
    this.incoming?.close();
    this.incoming = null;
  }
}
