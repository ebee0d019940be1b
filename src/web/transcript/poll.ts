import { type Inputs, useEffect, useState } from "preact/hooks";
import type { Problem } from "../lib/api.js";

const POLL_MS = 1000;

/** A tab in the background asks for nothing. */
async function untilNextPoll(isWanted: () => boolean): Promise<void> {
  do await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  while (isWanted() && document.hidden);
}

/** What is known after one more page, and whether there is more to read at once. */
export type Step<Known> = [known: Known, more: boolean];

/** Reads on from `nothing` until the output is whole, and starts again when `inputs` change. */
export function usePolled<Known extends { isWhole: boolean; fault?: string }>(
  nothing: Known,
  readOn: (before: Known) => Promise<Step<Known>>,
  inputs: Inputs,
): Known {
  const [shown, setShown] = useState(nothing);
  useEffect(() => {
    let isWanted = true;
    async function follow(): Promise<void> {
      let [known, more] = [nothing, false];
      while (isWanted && !known.isWhole) {
        [known, more] = await readOn(known).catch(
          ({ message }: Problem): Step<Known> => [{ ...known, fault: message }, false],
        );
        if (isWanted) setShown(known);
        if (!more) await untilNextPoll(() => isWanted);
      }
    }
    void follow();
    return () => {
      isWanted = false;
    };
  }, inputs);
  return shown;
}
