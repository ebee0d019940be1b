import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Cell } from "../lib/cell.js";
import { Icon } from "./icon.js";

/** The one dialog that is open. */
export const dialog = new Cell<JSX.Element | null>(null);

export const closeDialog = (): void => dialog.set(null);

export function Dialog(props: { title: string; about?: string; children: ComponentChildren }): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = ref.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("form :is(input, textarea, select, button), .menu button")?.focus();
    // Closing gives the focus back to whatever opened it.
    return () => element?.close();
  }, []);
  return (
    <dialog ref={ref} aria-labelledby="dialog-title" onCancel={closeDialog}>
      <h2 id="dialog-title">{props.title}</h2>
      {props.about && <p class="about">{props.about}</p>}
      {props.children}
      <button type="button" class="quiet close" aria-label="Close" onClick={closeDialog}>
        <Icon name="cross" />
      </button>
    </dialog>
  );
}

export const CancelButton = (): JSX.Element => (
  <button type="button" onClick={closeDialog}>
    Cancel
  </button>
);
