import type { ComponentChildren, JSX } from "preact";
import { useAttempt } from "../lib/attempt.js";
import { Refusal } from "./text.js";

interface Props {
  run(): Promise<unknown>;
  onDone?(): void;
  class?: string;
  label?: string;
  /** Names the action in a notice, if not as its label does. */
  about?: string;
  children: ComponentChildren;
}

/** A button that calls the server, and shows a refusal beside itself. */
export function CallButton({ run, onDone, label, about = label, children, class: kind }: Props): JSX.Element {
  const { busy, failure, attempt } = useAttempt(about);
  return (
    <>
      <button type="button" class={kind} aria-label={label} aria-disabled={busy} onClick={() => attempt(run, onDone)}>
        {children}
      </button>
      <Refusal text={failure?.message} />
    </>
  );
}
