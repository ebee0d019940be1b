import { styleText } from "node:util";
import type { Lane } from "../core/model/card.js";

type Style = Parameters<typeof styleText>[0];

/** Who did what, and the lane that it took the card to. */
export interface Line {
  who: string;
  text: string;
  lane?: Lane;
}

const WHO_WIDTH = 12;
const TEXT_WIDTH = 70;
const ROWS = new RegExp(`\\S.{0,${TEXT_WIDTH - 1}}(?=\\s|$)|\\S+`, "g");
const COLOURS: Record<string, Style> = { board: "cyan", writer: "green", critic: "magenta" };

/** Lays the demo out in columns, with colour only on a terminal. */
export class Screen {
  readonly #coloured: boolean;

  constructor(private readonly out: NodeJS.WriteStream) {
    this.#coloured = out.isTTY && out.hasColors();
  }

  heading(text: string): void {
    this.out.write(`\n${this.#paint("bold", text)}\n`);
  }

  note(text: string): void {
    this.out.write(`${this.#paint("dim", text)}\n`);
  }

  line({ who, text, lane }: Line): void {
    const [first = "", ...rest] = text.match(ROWS) ?? [];
    const name = this.#paint(COLOURS[who] ?? "yellow", who.padEnd(WHO_WIDTH));
    const said = lane ? `${first.padEnd(TEXT_WIDTH)}  ${this.#paint("bold", `→ ${lane}`)}` : first;
    this.out.write(`  ${name}${said}\n`);
    for (const row of rest) this.out.write(`  ${" ".repeat(WHO_WIDTH)}${row}\n`);
  }

  /** Shows text as it was read from somewhere, line for line. */
  quote(text: string): void {
    for (const row of text.trimEnd().split("\n")) this.out.write(`  ${this.#paint("dim", "│")} ${row}\n`);
  }

  #paint(style: Style, text: string): string {
    return this.#coloured ? styleText(style, text) : text;
  }
}
