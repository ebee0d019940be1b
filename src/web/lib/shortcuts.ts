/** A key presses the control that names it in `aria-keyshortcuts`: the focused card's own, or else the page's. */

/** Whether the key is meant for the page, and not for something that is being filled in. */
export function isShortcut({ target, ctrlKey, metaKey, altKey, defaultPrevented }: KeyboardEvent): boolean {
  const isTyping = (target as Element).closest("input, select, textarea, form, dialog");
  return !(ctrlKey || metaKey || altKey || defaultPrevented || isTyping || document.querySelector("dialog[open]"));
}

export function pressShortcut(event: KeyboardEvent): void {
  if (!isShortcut(event)) return;
  const card = (event.target as Element).closest("[data-card]");
  const control = [...document.querySelectorAll<HTMLElement>("[aria-keyshortcuts]")].find(
    (each) =>
      each.ariaKeyShortcuts?.toLowerCase() === event.key.toLowerCase() &&
      [null, card].includes(each.closest("[data-card]")) &&
      !each.closest(".gone"),
  );
  if (!control) return;
  event.preventDefault();
  // A key that is held down would finish cards that nobody has seen.
  if (event.repeat) return;
  // So that a refusal beside it comes into view.
  control.focus();
  control.click();
}

/** Enter alone begins a new line. */
export const isSendKey = ({ key, ctrlKey, metaKey }: KeyboardEvent): boolean => key === "Enter" && (ctrlKey || metaKey);
