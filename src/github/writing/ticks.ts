import { isTickDue, takeTick } from "../../core/intake/schedules.js";
import type { Tick } from "../../core/model/outbox.js";
import { boardIdentity } from "../../core/rules/cards/ownership.js";
import { retried } from "../client/errors.js";
import { branchIn } from "../origin/branch.js";
import { readSettings } from "../reading/settings.js";
import type { RepoScope } from "../scope.js";
import type { Attempt } from "./writes.js";

/** The attempt is part of the owner's name, so that a restored board does not take a time that it has had. */
export async function claimTick(given: RepoScope, tick: Tick, { key }: Attempt): Promise<void> {
  // The schedule may have been changed while the server was down.
  const scope = await readSettings(given);
  const { context, repo, pusher } = scope;
  if (!isTickDue(context, repo, tick)) return;
  const branch = branchIn(scope, repo, repo.defaultBranch, repo.defaultBranch, null);
  const ref = { series: tick.schedule, serial: tick.time / 1000, owner: `${boardIdentity(context)} ${key}` };
  takeTick(context, repo, tick, await retried(pusher.takeRef(branch, ref)));
}
