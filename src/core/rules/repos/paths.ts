/** A local repository is known by its real path, however that was spelled. */

import type { Context } from "../../ports/context.js";

export const defaultPath = ({ config, host }: Context): string | null =>
  config.default_workdir && host.realPath(config.default_workdir);

/** The local repository that a caller names, or null if the name is no absolute path. */
export const pathNamed = ({ host }: Context, name: string): string | null =>
  host.isAbsolute(name.trim()) ? host.realPath(name) : null;

/** `default_workdir`, and those that cards name. */
export const knownPaths = (context: Context): string[] => [
  ...new Set([defaultPath(context) ?? [], context.store.cards.workspacePaths()].flat()),
];

/** Brings stored paths up to date. Earlier releases kept them as they were typed, and a folder may have become a link. */
export function followPaths(context: Context): void {
  const { store, host, clock } = context;
  store.transaction(() => {
    const stored = new Set([...store.cards.workspacePaths(), ...store.pausedPaths.all().map(({ path }) => path)]);
    const outdated = [...stored].filter((path) => host.realPath(path) !== path);
    for (const former of outdated) {
      const path = host.realPath(former);
      store.cards.respellPath(former, path);
      if (store.pausedPaths.get(former)) store.pausedPaths.put({ path });
      store.pausedPaths.remove(former);
    }
    const isNewDefault = (store.board.get()?.defaultPath ?? null) !== defaultPath(context);
    if (isNewDefault) store.board.put({ defaultPath: defaultPath(context) });
    // A card's place in the queue goes by its repository.
    if (isNewDefault || outdated.length > 0) store.notes.wakeQueued(clock.now());
  });
}
