/** What was deleted on GitHub is not kept on the board either: it may have been a secret, pasted by mistake. */

import type { Draft } from "../../model/card.js";
import type { Posting } from "../../model/feedback.js";
import type { WriteContext } from "../../ports/context.js";
import { record } from "../cards/lookups.js";

export const DELETED = "(deleted on GitHub)";

/** An item keeps its place and its answer. Its words go, and so do the copies in threads and audit comments. */
export function erasePost(context: WriteContext, card: Draft, postId: number): void {
  const { comments, feedback } = context.store;
  const isIt = ({ posting }: { posting: Posting | null }): boolean => posting?.id === postId;
  const [items, said] = [feedback.of(card.id), comments.of(card.id)];
  const erased = [...items, ...said].filter(isIt).filter(({ body }) => body !== DELETED);
  if (erased.length === 0) return;
  const isCopy = (text: string): boolean => erased.some(({ body }) => body !== "" && text.includes(body));
  for (const item of items) {
    const { posting } = item;
    if (isIt(item)) feedback.save({ ...item, body: DELETED }, item);
    else if (posting?.thread && erased.some((each) => each.posting?.threadId === posting.threadId)) {
      const thread = posting.thread.filter(({ body }) => !isCopy(body));
      feedback.save({ ...item, posting: { ...posting, thread } }, item);
    }
  }
  for (const comment of said) {
    const [heading = "", ...quoted] = comment.body.split("\n\n");
    if (isIt(comment)) comments.remove(comment.id);
    else if (comment.kind === "audit" && isCopy(quoted.join("\n\n")))
      comments.save({ ...comment, body: `${heading}\n\n${DELETED}` });
  }
  record(context, card, "post_deleted");
}
