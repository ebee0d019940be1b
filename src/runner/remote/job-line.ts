import { randomBytes } from "node:crypto";
import { createWriteStream } from "node:fs";
import { open } from "node:fs/promises";
import { Writable } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import type { Phase } from "../../core/model/runs.js";
import { messageOf } from "../../core/tools/errors.js";
import { StoredLog } from "../log/log.js";
import { timeLimit } from "../tools/time-limit.js";
import { type Assignment, type HandIn, PIECE_BYTES, PROTOCOL } from "./protocol.js";

// These times are waits for the network, so they are real time.
const PATIENCE_MS = 60 * 60_000;
const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 10_000;
/** A call's time limit is shorter than a lease, so that one call that hangs does not lose it. */
const CALL_MS = 60_000;
const LONG_CALL_MS = 10 * 60_000;

/** The board has refused a call, and asking again would not help. */
export class Refused extends Error {
  constructor(
    message: string,
    /** The run has ended, or was never this job's to have. */
    readonly isOver = false,
  ) {
    super(message);
  }
}

type Upload = "bundle" | `pictures/${number}`;

interface LineSettings {
  url: string;
  ticket: string;
  /** Gets a new OIDC token. */
  signIn(): Promise<string>;
  /** Gives up on every call. */
  signal: AbortSignal;
  say(line: string): void;
}

/** A job's calls to the board. Each is repeated until the board answers, so that a run outlives a restart. */
export class Line {
  /** The job makes its own key, so that it can repeat a claim whose answer was lost. */
  readonly key = randomBytes(32).toString("hex");

  constructor(private readonly settings: LineSettings) {}

  claim(): Promise<Assignment> {
    const body = JSON.stringify({ protocol: PROTOCOL, key: this.key });
    return this.insist(async () => {
      const response = await this.call("POST", "claim", body, CALL_MS, await this.settings.signIn());
      return (await response.json()) as Assignment;
    });
  }

  fetchStart(file: string): Promise<void> {
    return this.insist(async () => {
      const response = await this.call("GET", "start", undefined, LONG_CALL_MS);
      await response.body?.pipeTo(Writable.toWeb(createWriteStream(file)));
    });
  }

  heartbeat(phase: Phase | null): Promise<void> {
    const path = phase ? `heartbeat?phase=${phase}` : "heartbeat";
    return this.insist(async () => void (await this.call("POST", path, undefined, CALL_MS)));
  }

  /** Sends what a log has from `from` on, and returns how far that was. */
  async uploadLog(path: string, from: number): Promise<number> {
    const log = await StoredLog.at(path);
    let offset = from;
    while (offset < log.size) {
      const piece = await log.read(offset, PIECE_BYTES);
      if (piece.bytes.length === 0) break;
      offset = await this.put("log", piece.from, piece.bytes);
    }
    return offset;
  }

  async upload(name: Upload, path: string): Promise<void> {
    const file = await open(path);
    try {
      const { size } = await file.stat();
      for (let offset = 0; offset < size; ) {
        const room = Buffer.alloc(Math.min(size - offset, PIECE_BYTES));
        const piece = room.subarray(0, (await file.read(room, { position: offset })).bytesRead);
        offset = await this.put(name, offset, piece);
      }
    } finally {
      await file.close();
    }
  }

  /** Returns whether the board counts the run as finished. */
  handIn(handIn: HandIn): Promise<boolean> {
    return this.insist(async () => {
      const response = await this.call("POST", "result", JSON.stringify(handIn), LONG_CALL_MS);
      return ((await response.json()) as { finished: boolean }).finished;
    });
  }

  /** Returns where the board wants the next piece to start. */
  private put(name: "log" | Upload, offset: number, piece: Buffer): Promise<number> {
    return this.insist(async () => {
      const response = await this.call("PUT", `${name}?offset=${offset}`, piece, CALL_MS);
      return ((await response.json()) as { next: number }).next;
    });
  }

  private async call(
    method: string,
    path: string,
    body: string | Buffer | undefined,
    limitMs: number,
    token: string = this.key,
  ): Promise<Response> {
    const { url, ticket, signal } = this.settings;
    const response = await fetch(`${url}/api/actions/runs/${encodeURIComponent(ticket)}/${path}`, {
      method,
      body,
      headers: { authorization: `Bearer ${token}` },
      redirect: "manual",
      signal: timeLimit(limitMs, signal),
    });
    const { ok, status, headers } = response;
    if (ok) return response;
    const text = await response.text();
    if (status < 500 && headers.get("content-type") === "application/problem+json") {
      throw new Refused(`The board refused: ${JSON.parse(text).detail}`, status === 404 || status === 409);
    }
    if (status < 400 || status === 413) throw new Refused(`${url} answered ${status}. Check it, and any proxy there.`);
    // A proxy or a tunnel may say anything, 404 too, while the board behind it is down.
    throw new Error(`${url} answered ${status}`);
  }

  private async insist<T>(attempt: () => Promise<T>): Promise<T> {
    const { signal, say } = this.settings;
    const giveUpAt = performance.now() + PATIENCE_MS;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
      try {
        return await attempt();
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof Refused) throw error;
        const cause = messageOf((error instanceof Error && error.cause) || error);
        if (performance.now() > giveUpAt) throw new Refused(`The board has not answered for an hour: ${cause}`);
        if (pause === FIRST_PAUSE_MS) say(`No answer from the board (${cause}). Trying again.`);
        await sleep(pause, null, { signal });
      }
    }
  }
}
