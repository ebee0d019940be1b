import type { ComponentChildren, JSX } from "preact";
import { useAttempt } from "../lib/attempt.js";
import { Refusal } from "./text.js";

interface Props {
  run(): Promise<unknown>;
  class?: string;
  label?: string;
  children: ComponentChildren;
}

/** A button that calls the server, and shows a refusal beside itself. */
export function CallButton({ run, label, children, class: kind }: Props): JSX.Element {
  const { busy, refusal, attempt } = useAttempt();
  return (
    <>
      <button type="button" class={kind} aria-label={label} aria-disabled={busy} onClick={() => attempt(run)}>
        {children}
      </button>
      <Refusal text={refusal} />
    </>
  );
}
