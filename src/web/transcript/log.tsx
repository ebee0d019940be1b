import type { JSX } from "preact";
import stripAnsi from "strip-ansi";
import type { LogPage } from "../../api/log.js";
import { call, queryString } from "../lib/api.js";
import { Refusal } from "../parts/text.js";
import { type Step, usePolled } from "./poll.js";
import { Scroller } from "./scroller.js";

/** In bytes to ask for, and in characters to keep. */
const TAIL = 200_000;

interface LogEnd {
  text: string;
  /** The offset to read on from. */
  next: number;
  /** Whether it lacks what came before. */
  isCut: boolean;
  isWhole: boolean;
  fault?: string;
}

const NOTHING: LogEnd = { text: "", next: 0, isCut: false, isWhole: false };

/** A cut may fall inside a colour's code, or a character of two halves. */
const fromWholeLine = (text: string): string => text.replace(/^[^\n]{0,1000}\n(?=.)|^[\uDC00-\uDFFF]/s, "");

function withPage(before: LogEnd, { text, from, next, more, live }: LogPage): LogEnd {
  const hasSkipped = from > before.next;
  const all = hasSkipped ? text : before.text + text;
  const cuts = hasSkipped || all.length > TAIL;
  const kept = cuts ? fromWholeLine(all.slice(-TAIL)) : all;
  return { text: kept, next, isCut: before.isCut || cuts, isWhole: !more && !live };
}

function useLog(card: number, run: number): LogEnd {
  async function readOn(before: LogEnd): Promise<Step<LogEnd>> {
    const query = queryString({ run, from: before.next, tail: TAIL });
    const page = await call<LogPage>("GET", `/api/v1/cards/${card}/log${query}`);
    return [withPage(before, page), page.more];
  }
  return usePolled(NOTHING, readOn, [card, run]);
}

export function RunLog({ card, run }: { card: number; run: number }): JSX.Element {
  const { text, next, isCut, isWhole, fault } = useLog(card, run);
  return (
    <>
      {isCut && (
        <small>
          This is the latest part.{" "}
          <code>
            kanbounce log K{card} --run {run} --raw
          </code>{" "}
          prints all.
        </small>
      )}
      <Scroller class="log" label={`Log of run ${run}`} received={next}>
        <pre>
          {stripAnsi(text) || (isWhole ? "The agent printed nothing, or its log was removed." : "Waiting for output…")}
        </pre>
      </Scroller>
      <Refusal text={fault} />
    </>
  );
}
