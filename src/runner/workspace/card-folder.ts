import { mkdirSync, writeFileSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Role, Work } from "../../core/model/runs.js";
import type { Place } from "../stage/surroundings.js";
import { readText, remove, unlessMissing, writeWhole } from "../tools/files.js";

/** The newest work that an author's run has left here. The board may have been too late, or dead, to be told of it. */
interface LastWork {
  runId: number;
  branch: string;
  work: Work;
}

/** `cards/ID` in the server's home: all that is on disk for one card. */
export class CardFolder {
  readonly path: string;
  /** The record of a run whose checkout still holds work that could not be saved. */
  readonly unsavedRun: string;
  /** All that a check has, which goes before the next. */
  readonly checks: string;

  constructor(home: string, cardId: number) {
    this.path = join(home, "cards", String(cardId));
    this.unsavedRun = join(this.path, "unsaved");
    this.checks = join(this.path, "verify");
  }

  placeFor(use: Role | "verify"): Place {
    const checkout = use === "verify" ? join(this.checks, "checkout") : join(this.path, use);
    return { checkout, home: `${checkout}.home`, notes: `${checkout}.notes`, reads: [] };
  }

  /**
   * Notes the card's origin synchronously: if anything yielded between a claim and its fetch, the claim's writes to
   * GitHub would go first.
   */
  noteOrigin(key: string): void {
    mkdirSync(join(this.path, "origins"), { recursive: true });
    writeFileSync(join(this.path, "origins", key), "");
  }

  noteWork(last: LastWork): void {
    writeWhole(join(this.path, "work.json"), JSON.stringify(last));
  }

  async lastWork(): Promise<LastWork | null> {
    return JSON.parse((await readText(join(this.path, "work.json"))) ?? "null");
  }

  /** Removes the author's checkout, conversation and unsaved work, once for each time that the card starts over. */
  async startOver(discardedRunId: number): Promise<void> {
    const note = join(this.path, "discarded");
    if (discardedRunId === 0 || (await readText(note)) === String(discardedRunId)) return;
    await this.removeAll((name) => /^(author|unsaved$|work\.json$)/.test(name));
    writeWhole(note, String(discardedRunId));
  }

  /** The files go before `forget` is called for each origin, since that needs room on the disk. */
  async discard(keepsScratch: boolean, forget: (key: string) => Promise<void>): Promise<void> {
    const keys = await unlessMissing(readdir(join(this.path, "origins")));
    // A scratch card has no origin, and its author's folder is its only result. So the origins go last, or a repeat
    // after a kill would take any card for a scratch one.
    await this.removeAll((name) => name !== (keys ? "origins" : keepsScratch && "author"));
    try {
      for (const key of keys ?? []) await forget(key);
    } finally {
      if (keys || (await unlessMissing(readdir(this.path)))?.length === 0) await remove(this.path);
    }
  }

  private async removeAll(fits: (name: string) => boolean): Promise<void> {
    for (const name of (await unlessMissing(readdir(this.path))) ?? [])
      if (fits(name)) await remove(join(this.path, name));
  }
}
