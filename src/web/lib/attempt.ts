import { useState } from "preact/hooks";
import { messageOf } from "../../core/errors.js";
import { change } from "./live.js";

interface Attempt {
  busy: boolean;
  refusal: string | null;
  /** Does nothing while an earlier one is under way. */
  attempt(work: () => Promise<unknown>): Promise<void>;
}

export function useAttempt(): Attempt {
  const [state, setState] = useState<Omit<Attempt, "attempt">>({ busy: false, refusal: null });
  async function attempt(work: () => Promise<unknown>): Promise<void> {
    if (state.busy) return;
    setState({ busy: true, refusal: null });
    const refusal = await work().then(() => null, messageOf);
    setState({ busy: false, refusal });
    change.set(null);
  }
  return { ...state, attempt };
}
