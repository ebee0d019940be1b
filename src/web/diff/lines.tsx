/** The lines of one file. All are in the page, for its search, but only those near the screen are laid out and coloured. */
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { reveal, splitAtInvisible } from "../../core/text/invisible.js";
import { highlight, languageOf, type Token } from "./highlight.js";
import type { Hunk, Row } from "./rows.js";

const BLOCK_ROWS = 50;
/** A longer line, such as minified code, would take too many nodes to colour. */
const LONGEST_COLOURED = 2000;

export interface Commenting {
  /** Left out where no comment can be made. */
  start?(row: Row, hunk: Hunk): void;
  /** What is drawn under a row. */
  below(row: Row): ComponentChildren;
}

type Colours = Map<Row, Token[] | undefined>;

const TAGS = { added: "ins", deleted: "del", context: "code", note: "i" } as const;

/** Each version is highlighted by itself, since a mix of the two is not a program. */
async function coloursOf(path: string, { rows }: Hunk): Promise<Colours> {
  const colours: Colours = new Map();
  for (const own of ["deleted", "added"]) {
    if (own === "deleted" && !rows.some(({ kind }) => kind === own)) continue;
    const side = rows.filter(({ kind }) => kind === own || kind === "context");
    const texts = side.map(({ text }) => text);
    const lines = await highlight(languageOf(path), texts);
    for (const [index, row] of side.entries()) colours.set(row, lines?.[index]);
  }
  return colours;
}

function revealed(text: string): ComponentChildren {
  const parts = splitAtInvisible(text);
  if (parts.length === 1) return text;
  return parts.map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part));
}

function codeOf({ text }: Row, tokens: Token[] = [["", text]]): ComponentChildren {
  if (text.length > LONGEST_COLOURED) return reveal(text.replace(/\r$/, ""));
  const last = tokens.length - 1;
  const isCrlf = text.endsWith("\r");
  return tokens.map(([kind, part], index) => {
    const shown = revealed(isCrlf && index === last ? part.slice(0, -1) : part);
    return kind ? (
      <span key={index} class={kind}>
        {shown}
      </span>
    ) : (
      shown
    );
  });
}

const lineName = ({ before, after }: Row): string => (after ? `line ${after}` : `deleted line ${before}`);

interface BlockProps {
  hunk: Hunk;
  from: number;
  isFirst: boolean;
  colour(): Promise<Colours>;
  commenting?: Commenting;
}

function Block({ hunk, from, isFirst, colour, commenting }: BlockProps): JSX.Element {
  const ref = useRef<HTMLDivElement>(null);
  const [colours, setColours] = useState<Colours>();
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        void colour().then(setColours);
      },
      { rootMargin: "100% 0px" },
    );
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, [colour]);
  const rows = hunk.rows.slice(from, from + BLOCK_ROWS);
  const start = commenting?.start;
  const lines = useMemo(
    () =>
      rows.map((row, index) => {
        const Code = TAGS[row.kind];
        const numbers = { class: "numbers", "data-before": row.before, "data-after": row.after };
        return (
          <div key={index} class={`row ${row.kind}${row.text.endsWith("\r") ? " crlf" : ""}`}>
            {start && row.kind !== "note" ? (
              <button
                {...numbers}
                type="button"
                tabIndex={isFirst && index === 0 ? 0 : -1}
                aria-label={`Comment on ${lineName(row)}`}
                onClick={() => start(row, hunk)}
              />
            ) : (
              <span {...numbers} />
            )}
            <Code>{codeOf(row, colours?.get(row))}</Code>
          </div>
        );
      }),
    [hunk, from, isFirst, colours, start],
  );
  return (
    <div ref={ref} class="block" style={{ "--rows": rows.length }}>
      {rows.flatMap((row, index) => [lines[index], commenting?.below(row)])}
    </div>
  );
}

function HunkLines(props: { path: string; hunk: Hunk; isFirst: boolean; commenting?: Commenting }): JSX.Element {
  const { path, hunk, isFirst, commenting } = props;
  const colour = useMemo(() => {
    let colours: Promise<Colours> | undefined;
    return () => (colours ??= coloursOf(path, hunk));
  }, [path, hunk]);
  const starts = Array.from({ length: Math.ceil(hunk.rows.length / BLOCK_ROWS) }, (_, index) => index * BLOCK_ROWS);
  return (
    <>
      {hunk.header && <div class="hunk">{hunk.header}</div>}
      {starts.map((from) => (
        <Block key={from} {...{ hunk, from, colour, commenting }} isFirst={isFirst && from === 0} />
      ))}
    </>
  );
}

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20 };

/** A file is one stop for Tab, however long it is. */
function moveFocus(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const step = STEPS[event.key];
  if (!step) return;
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>("button.numbers")];
  const at = buttons.indexOf(event.target as HTMLElement);
  if (at < 0) return;
  event.preventDefault();
  buttons[Math.max(0, Math.min(buttons.length - 1, at + step))]?.focus();
}

export function Lines(props: { path: string; hunks: Hunk[]; commenting?: Commenting }): JSX.Element {
  const { path, hunks, commenting } = props;
  const last = hunks.at(-1)?.rows.findLast(({ kind }) => kind === "context" || kind === "added");
  const highest = Math.max(last?.after ?? 0, hunks.at(-1)?.rows.findLast(({ before }) => before)?.before ?? 0);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears the keys of the buttons in it
    <div class="lines" dir="ltr" style={{ "--digits": highest && String(highest).length }} onKeyDown={moveFocus}>
      {hunks.map((hunk, index) => (
        <HunkLines key={index} {...{ path, hunk, commenting }} isFirst={index === 0} />
      ))}
    </div>
  );
}
