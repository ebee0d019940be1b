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
  children: ComponentChildren;
}

/** A button that calls the server, and shows a refusal beside itself. */
export function CallButton({ run, onDone, label, about = label, shortcut, children, class: kind }: Props): JSX.Element {
  const { busy, failure, attempt } = useAttempt(about);
  const [tries] = useState(emptyDraft);
  // The second half of a double click may land on the button of the next row.
  const onClick = ({ detail }: MouseEvent): unknown => detail < 2 && attempt(() => sendDraft(tries, run), onDone);
  return (
    <>
      <button
        type="button"
        class={kind}
        aria-label={label}
        aria-keyshortcuts={shortcut}
        aria-disabled={busy}
        onClick={onClick}
      >
        {children}
      </button>
      <Refusal text={failure?.message} />
    </>
  );
}
