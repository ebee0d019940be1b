/** What was typed into each form is kept until it is sent, even if the form is closed. */

import { Cell } from "./cell.js";

export type Values = Record<string, string>;

export interface Draft {
  typed: Values;
  /** The same for every try, so that the server can tell a repeat. */
  key: string;
  isSending: boolean;
}

/** `randomUUID` needs https. */
const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

const drafts = new Map<string, Cell<Draft>>();

export function draftNamed(name: string): Cell<Draft> {
  const draft = drafts.get(name) ?? new Cell<Draft>({ typed: {}, key: newKey(), isSending: false });
  drafts.set(name, draft);
  return draft;
}

/** An earlier try with the draft's key has had its effect, so the next try is a new one. */
export class KeySpent extends Error {}

export async function sendDraft(draft: Cell<Draft>, send: (key: string) => Promise<unknown>): Promise<void> {
  const { typed, key, isSending } = draft.value;
  if (isSending) throw new Error("This is still on its way to the server.");
  const update = (changes: Partial<Draft>): void => draft.set({ ...draft.value, ...changes });
  update({ isSending: true });
  try {
    await send(key);
    // What has been typed since is the start of something new.
    update({ key: newKey(), ...(draft.value.typed === typed && { typed: {} }) });
  } catch (error) {
    if (error instanceof KeySpent) update({ key: newKey() });
    throw error;
  } finally {
    update({ isSending: false });
  }
}
