import type { Draft } from "../../model/card.js";
import type { WriteContext } from "../../ports/context.js";
import { repoOf } from "../cards/lookups.js";
import { notify } from "../cards/messages.js";
import { preflight } from "../cards/preflight.js";
import { resumeStopped } from "../cards/stops.js";
import { amendPull, setBase } from "../pulls/life.js";

/** A card knows its repository by id. Only the URLs that it keeps have the old name in them. */
export function followRepo(context: WriteContext, card: Draft, formerUrl: string, renamedBranch?: string): void {
  const { mentions } = context.store;
  const repo = repoOf(context, card);
  if (!repo) return;
  if (renamedBranch !== undefined) {
    if (card.base === renamedBranch) setBase(card, repo.defaultBranch);
    if (card.stop?.reason === "prerequisite" && !preflight(context, card)) resumeStopped(context, card, "renamed");
  }
  amendPull(context, card, { url: `${repo.url}/pull/${card.pullNumber}` });
  for (const mention of mentions.of(card.id)) {
    const url = mention.url.replace(`${formerUrl.toLowerCase()}/`, `${repo.url.toLowerCase()}/`);
    if (!mentions.byUrl(url).some(({ cardId }) => cardId === card.id)) mentions.save({ ...mention, url });
  }
  if (repo.installed) notify(context, card, { kind: "status" });
}
