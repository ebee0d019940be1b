/** What the App has to say in a locked conversation waits in a stream of its own, and so holds up nothing else. */

import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import { askedOf, type Card } from "../../core/model/card.js";
import { type OutboxMessage, trackOf } from "../../core/model/outbox.js";
import type { Entry } from "../../core/ports/queue.js";
import { conversationOf } from "../../core/rules/cards/lookups.js";
import { isLockedOut, NotYet } from "../client/errors.js";
import type { IssueJson } from "../payloads.js";
import type { RepoScope } from "../scope.js";

const LOCKED = ":locked";

export async function despiteLock(
  { context, api, root, repo }: RepoScope,
  { id, stream, payload }: Entry<OutboxMessage>,
  card: Card | undefined,
  send: () => Promise<void>,
): Promise<void> {
  const number =
    "number" in payload ? payload.number : card && (askedOf(card)?.number ?? conversationOf(context, card));
  const waits = stream.endsWith(LOCKED);
  const stillLocked = new NotYet(`#${number} is locked, so the App cannot post there.`);
  const tell = (locked: boolean): unknown => card && apply(context, GITHUB, card.id, { name: "lock_read", locked });
  // Asking is free while nothing changes, and a refused write is not.
  if (waits && (await api.get<IssueJson>(`${root}/issues/${number}`)).locked) throw stillLocked;
  try {
    await send();
    if (waits) tell(false);
  } catch (error) {
    if (!isLockedOut(error)) throw error;
    if (waits) throw stillLocked;
    const { name, priority } = trackOf(payload);
    if (name === "extras") return;
    const merging = payload.kind === "status" && { key: `status:${payload.cardId}${LOCKED}`, merges: true };
    context.store.transaction(() => {
      context.store.outbox.add({
        payload,
        stream: `${repo.id}#${number}${LOCKED}`,
        priority,
        at: context.clock.now(),
        ...merging,
      });
      context.store.outbox.finish(id);
      tell(true);
    });
  }
}
