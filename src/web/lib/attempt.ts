import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { change } from "./live.js";
import { tell } from "./notices.js";

type Failure = Error & { field?: string };

interface Attempt {
  busy: boolean;
  failure: Failure | null;
  /** Does nothing while an earlier one is under way. `onDone` is left out if its control has gone meanwhile. */
  attempt(work: () => Promise<unknown>, onDone?: () => void): Promise<void>;
}

/** `what` names the action in a notice, which is where a failure shows once its control has left the page, or if `alwaysTells`. */
export function useAttempt(what = "Your last action", alwaysTells = false): Attempt {
  const [state, setState] = useState<Omit<Attempt, "attempt">>({ busy: false, failure: null });
  const isShown = useRef(true);
  useLayoutEffect(
    () => () => {
      isShown.current = false;
    },
    [],
  );

  async function attempt(work: () => Promise<unknown>, onDone?: () => void): Promise<void> {
    if (state.busy) return;
    setState({ busy: true, failure: null });
    const failure = await work().then(
      () => null,
      (error: Failure) => error,
    );
    change.set(null);
    const isTold = alwaysTells || !isShown.current;
    if (failure && isTold) tell({ text: `${what} failed: ${failure.message}`, isFailure: true });
    if (!isShown.current) return;
    setState({ busy: false, failure: isTold ? null : failure });
    if (!failure) onDone?.();
  }
  return { ...state, attempt };
}
