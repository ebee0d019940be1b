import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import stripAnsi from "strip-ansi";
import type { LogPage } from "../../api/log.js";
import { call, type Problem } from "../lib/api.js";
import { count } from "../lib/words.js";
import { Refusal } from "../parts/text.js";
import { Scroller } from "./scroller.js";

const POLL_MS = 1000;
const KEPT_CHARACTERS = 200_000;

function useLog(card: number, run: number): { text: string; isWhole: boolean; fault?: string } {
  const [log, setLog] = useState<ReturnType<typeof useLog>>({ text: "", isWhole: false });
  useEffect(() => {
    let isWanted = true;
    async function follow(): Promise<void> {
      let [text, from, isWhole] = ["", 0, false];
      while (isWanted && !isWhole) {
        try {
          const page = await call<LogPage>("GET", `/api/v1/cards/${card}/log?run=${run}&from=${from}`);
          [text, from, isWhole] = [(text + page.text).slice(-KEPT_CHARACTERS), page.next, !page.more && !page.live];
          if (page.more) continue;
          setLog({ text, isWhole });
        } catch (problem) {
          setLog({ text, isWhole, fault: (problem as Problem).message });
        }
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    }
    void follow();
    return () => {
      isWanted = false;
    };
  }, [card, run]);
  return log;
}

export function RunLog({ card, run }: { card: number; run: number }): JSX.Element {
  const { text, isWhole, fault } = useLog(card, run);
  return (
    <>
      {text.length === KEPT_CHARACTERS && (
        <small>
          The last {count(KEPT_CHARACTERS)} characters.{" "}
          <code>
            kanbounce log K{card} --run {run} --raw
          </code>{" "}
          prints all.
        </small>
      )}
      <Scroller class="log" label={`Log of run ${run}`}>
        <pre>
          {stripAnsi(text) || (isWhole ? "The agent printed nothing, or its log was removed." : "Waiting for output…")}
        </pre>
      </Scroller>
      <Refusal text={fault} />
    </>
  );
}
