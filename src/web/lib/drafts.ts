/** What was typed into each form is kept until it is sent, even if the form is closed or the tab reloaded. */

import { KeySpent } from "./api.js";
import { Cell } from "./cell.js";
import { DRAFT_PREFIX, useSession } from "./session.js";

export type Values = Record<string, string>;

export interface Draft {
  typed: Values;
  /** The same for every try, so that the server can tell a repeat. */
  key: string;
  isSending: boolean;
}

/** `randomUUID` needs https. */
const newKey = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const emptyDraft = (): Cell<Draft> => new Cell<Draft>({ typed: {}, key: newKey(), isSending: false });

const drafts = new Map<string, Cell<Draft>>();

function store(storage: Storage, place: string, { typed, key }: Draft): void {
  try {
    if (Object.keys(typed).length === 0) storage.removeItem(place);
    else storage.setItem(place, JSON.stringify({ typed, key }));
  } catch {
    // With the storage full, it lasts only as long as the page.
    storage.removeItem(place);
  }
}

/** These are not written back, which could undo what another tab has written since. */
const asRead = new WeakSet<Draft>();

function storedAs(json: string | null): Draft {
  const draft: Draft = { ...emptyDraft().value, ...JSON.parse(json ?? "{}") };
  asRead.add(draft);
  return draft;
}

function draftAt(storage: Storage, place: string): Cell<Draft> {
  const known = drafts.get(place);
  if (known) return known;
  const draft = new Cell(storedAs(storage.getItem(place)));
  draft.listen((value) => asRead.has(value) || store(storage, place, value));
  drafts.set(place, draft);
  return draft;
}

// Another tab has written to a draft that all tabs share, or has sent it.
addEventListener("storage", ({ key, newValue }) => key && drafts.get(key)?.set(storedAs(newValue)));

/** Each person has their own, since another may sign in where a session has run out. */
export const useDraft = (name: string, storage = sessionStorage): Cell<Draft> =>
  draftAt(storage, `${DRAFT_PREFIX} @${useSession().login ?? ""} ${name}`);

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
