import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useAttempt } from "../lib/attempt.js";
import { emptyDraft, sendDraft } from "../lib/drafts.js";
import { Refusal } from "./text.js";

interface Props {
  /** `key` is the same for every try until one is known to have worked. */
  run(key: string): Promise<unknown>;
  onDone?(): void;
  class?: string;
  label?: string;
  shortcut?: string;
  /** Names the action in a notice, if not as its label does. */
  about?: string;
  /** Where there is no room beside it, a failure is told in a notice. */
  isCramped?: boolean;
  children: ComponentChildren;
}

/** A button that calls the server, and shows a refusal beside itself. */
export function CallButton({
  run,
  onDone,
  label,
  about = label,
  shortcut,
  isCramped,
  children,
  class: kind,
}: Props): JSX.Element {
  const { busy, failure, attempt } = useAttempt(about, isCramped);
  const [tries] = useState(emptyDraft);
  return (
    <>
      <button
        type="button"
        class={kind}
        aria-label={label}
        aria-keyshortcuts={shortcut}
        aria-disabled={busy}
        onClick={() => attempt(() => sendDraft(tries, run), onDone)}
      >
        {children}
      </button>
      <Refusal text={failure?.message} />
    </>
  );
}
