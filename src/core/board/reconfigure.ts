import { apply } from "../door/apply.js";
import { followOwners } from "../intake/owners.js";
import { CLOCK } from "../model/actors.js";
import type { Config } from "../model/settings.js";
import type { Context } from "../ports/context.js";
import { loadCard } from "../rules/cards/lookups.js";
import { preflight } from "../rules/cards/preflight.js";
import { followPaths } from "../rules/repos/paths.js";
import { canonicalJson } from "../text/canonical.js";

/** A check that has passed may not be due under other settings, and a card in acceptance has no next step to show that. */
function followAccepted(context: Context): void {
  const { store, config, host } = context;
  const configuration = host.digest(
    canonicalJson({ ...config, profiles: [...config.profiles], publicUrl: host.publicUrl }),
  );
  if (store.board.get()?.configuration === configuration) return;
  store.board.put({ configuration });
  for (const id of store.cards.idsIn("acceptance")) apply(context, CLOCK, id, { name: "reconfigured" });
}

/** The configuration may have changed, as at a start. */
export function followConfiguration(context: Context): void {
  const { store, clock } = context;
  store.transaction(() => {
    followOwners(context);
    followPaths(context);
    store.notes.wakeHeld(clock.now());
    followAccepted(context);
  });
}

/** Puts a new configuration in force, and lets the cards go on that only the old one kept back. */
export function reconfigure(context: Context, config: Config): void {
  const { store, clock } = context;
  const old = { ...context.config };
  try {
    store.transaction(() => {
      // A card that is blocked for its submodules passes preflight all along, and stays.
      const failing = store.cards.idsIn("blocked").filter((id) => {
        const card = loadCard(context, id);
        return card.stop?.reason === "prerequisite" && preflight(context, card) !== null;
      });
      // In place, so that every holder of the object sees it. A live run holds its profile, which is left as it was.
      Object.assign(context.config, config);
      for (const id of failing.filter((id) => preflight(context, loadCard(context, id)) === null)) {
        apply(context, CLOCK, id, { name: "prerequisite_met" });
      }
      followConfiguration(context);
      // There may be more slots, or a profile may have moved to the other runner.
      store.notes.wakeQueued(clock.now());
    });
  } catch (error) {
    Object.assign(context.config, old);
    throw error;
  }
}
