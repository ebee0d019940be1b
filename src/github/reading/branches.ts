import { hasOpenPull } from "../../core/lanes.js";
import type { Visit } from "../hub.js";
import { remind } from "../reminders.js";
import { readSettings } from "./repos.js";
import { readRules } from "./rules.js";

/** The settings may have changed, and a pull request into that branch may now conflict. */
export async function onBranchMoved(here: Visit, branch: string): Promise<void> {
  const { context, repo } = here;
  if (branch === repo.defaultBranch) await readSettings(here);
  if (branch === repo.defaultBranch || repo.rules.some((rules) => rules.branch === branch))
    await readRules(here, branch);
  context.store.transaction(() => {
    for (const card of context.store.cards.unfinishedIn(repo.id)) {
      if (!card.pull || !hasOpenPull(card) || card.base !== branch) continue;
      remind(here, { read: "pull", repoId: repo.id, number: card.pull.number, tries: 0 });
    }
  });
}
