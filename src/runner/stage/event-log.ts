/** Puts a program's JSON lines into the log, each whole and redacted. */

import type { Secrets } from "../log/secrets.js";
import { textAt, valueAt } from "../tools/json.js";
import { entriesOfEvent } from "../transcript/entries.js";

/** The most text that is held back. No secret is as long. */
const LONGEST_HELD = 65_536;

interface Piece {
  /** Pieces of one text have the same kind. */
  kind: string;
  text: string;
  /** The same event, with another text. */
  withText(text: string): unknown;
}

const changed = (value: unknown, [key, ...rest]: string[], text: string): unknown =>
  key === undefined ? text : { ...(value as object), [key]: changed(valueAt(value, key), rest, text) };

/** Gemini and ACP send what the model says in pieces, as it comes. */
function pieceOf(event: unknown): Piece | null {
  const [kind, path] =
    valueAt(event, "delta") === true
      ? [textAt(event, "role"), ["content"]]
      : [textAt(event, "params", "update", "sessionUpdate"), ["params", "update", "content", "text"]];
  const text = textAt(event, ...path);
  return kind && text ? { kind, text, withText: (whole) => changed(event, path, whole) } : null;
}

/** A secret that is spread over pieces would be whole again in a transcript, so such pieces are joined first. */
export class EventLog {
  private held: (Piece & { line: string }) | null = null;

  constructor(
    private readonly secrets: Secrets,
    private readonly write: (line: string) => void,
  ) {}

  add(line: string, event: unknown): void {
    const piece = pieceOf(event);
    if (!piece) {
      // What a transcript does not show does not part two pieces.
      if (this.held && entriesOfEvent(event)?.length !== 0) this.end();
      this.write(this.secrets.redact(line));
      return;
    }
    if (this.held?.kind !== piece.kind) this.end();
    const text = (this.held?.text ?? "") + piece.text;
    this.held = { ...piece, text, line: this.held ? JSON.stringify(piece.withText(text)) : line };
    if (text.length > LONGEST_HELD || !this.secrets.mayEndInSecret(text)) this.end();
  }

  end(): void {
    if (this.held) this.write(this.secrets.redact(this.held.line));
    this.held = null;
  }
}
