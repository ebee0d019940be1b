import { type Context, notify } from "../context.js";
import { editCard } from "../edit.js";
import type { Card, Repo } from "../model.js";

/** A card knows its repository by id. Only the URLs that it keeps have the old name in them. */
function followRename({ store }: Context, card: Card, from: string, to: string): void {
  if (card.pull) card.pull.url = `${to}/pull/${card.pull.number}`;
  for (const mention of store.mentions.of(card.id)) {
    const url = mention.url.replace(`${from.toLowerCase()}/`, `${to.toLowerCase()}/`);
    if (!store.mentions.byUrl(url).some(({ cardId }) => cardId === card.id)) store.mentions.save({ ...mention, url });
  }
}

/** Stores what GitHub now says of a repository, and passes on to its cards what concerns them. */
export function saveRepo(context: Context, repo: Repo): void {
  const { store } = context;
  store.transaction(() => {
    const before = store.repos.get(repo.id) ?? repo;
    store.repos.put(repo);
    const shown = ({ url, settingsError, installed, rules, overrides }: Repo): string =>
      JSON.stringify([url, settingsError, installed, rules, overrides]);
    if (shown(before) === shown(repo)) return;
    for (const { id } of store.cards.unfinishedIn(repo.id)) {
      editCard(context, id, (card) => {
        followRename(context, card, before.url, repo.url);
        if (repo.installed) notify(context, card, { kind: "status" });
      });
    }
  });
}
