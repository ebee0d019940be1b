import { clip } from "../text/plain.js";
import { quote } from "./items.js";

const bytesOf = (text: string): number => new TextEncoder().encode(text).length;

/** Room for the fence around them, however many backticks that may need. */
const FENCE_BYTES = 100;

/** Where they do not all fit, no one line takes the room of all the others. */
export function lastThatFit(lines: string[], most: number): string[] {
  let room = most - FENCE_BYTES;
  if (bytesOf(lines.join("\n")) <= room) return lines;
  const cut = lines.map((line) => clip(line, Math.max(1, Math.floor(room / 3))));
  const overflows = (line: string): boolean => {
    room -= bytesOf(line) + 1;
    return room < 0;
  };
  return cut.slice(cut.findLastIndex(overflows) + 1);
}

export const isAll = (kept: string[], lines: string[]): boolean => kept.join("\n") === lines.join("\n");

/** Shares out the bytes of a prompt. Each part gets the least of what it needs, its own limit and what is left. */
export class Room {
  constructor(private left: number) {}

  /** For what cannot be cut. */
  take(text: string): string {
    this.left -= bytesOf(text) + 2;
    return text;
  }

  /** `file` has all of it. */
  quoted(text: string, most: number, file: string): string {
    const room = Math.min(most, this.left);
    if (text === "" || bytesOf(quote(text)) <= room) return text && this.take(quote(text));
    let cut = clip(text, Math.max(1, room));
    while (cut.length > 1 && bytesOf(quote(cut)) > room) cut = clip(cut, Math.ceil(cut.length * 0.8) - 1 || 1);
    return this.take(`${quote(cut)}\n\nThat is only its start. Read all of it in ${file}.`);
  }

  /** The last of `lines` that fit, in one fence. */
  latestLines(lines: string[], most: number, file: string): string {
    const kept = lastThatFit(lines, Math.min(most, this.left));
    const text = this.quoted((kept.length > 0 ? kept : lines.slice(-1)).join("\n"), most, file);
    if (kept.length === 0 || isAll(kept, lines)) return text;
    return `${text}\n\n${this.take(`Those are only the newest, and may be cut short. Read all of them in ${file}.`)}`;
  }

  /** The last of `parts` that fit. */
  latest(parts: string[], most: number, file: string): string[] {
    let room = Math.min(most, this.left);
    const overflows = (part: string): boolean => {
      room -= bytesOf(part) + 2;
      return room < 0;
    };
    const from = parts.findLastIndex(overflows) + 1;
    return [...(from > 0 ? [`What came before is in ${file}.`] : []), ...parts.slice(from)].map((part) =>
      this.take(part),
    );
  }
}
