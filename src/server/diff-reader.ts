import { LRUCache } from "lru-cache";
import type { Card } from "../core/model/card.js";
import { livesOnGitHub } from "../core/model/lanes.js";
import type { Profile } from "../core/model/settings.js";
import type { Context } from "../core/ports/context.js";
import type { Changes } from "../core/text/diff.js";
import type { Unavailable } from "../core/views/comparison.js";
import type { DiffReader, Moves } from "../core/views/diffs.js";
import { localBranch } from "../dispatch/jobs.js";
import { compare, inTime } from "../runner/git/diff/compare.js";
import { movesTo } from "../runner/git/diff/lines.js";
import type { Mirrors } from "../runner/git/mirror/mirrors.js";
import { Secrets } from "../runner/log/secrets.js";
import type { Branch } from "../runner/ports/runner.js";
import { PRESETS } from "../runner/presets/index.js";
import { secretValues } from "../runner/stage/staged-run.js";
import type { Machine } from "../runner/stage/surroundings.js";
import type { GitHubLink } from "./github-link.js";

/** A whole change asks the origin for its base, which a team that reads one diff should not do many times. */
const CACHE = { max: 8, ttl: 30_000 };

/** The server's own, and those that any profile's agent is given. */
function knownSecrets(profiles: Profile[], machine: Machine): Secrets {
  const keysOf = (profile: Profile): string[] => Object.values(PRESETS).flatMap(({ access }) => access(profile).keys);
  return new Secrets(profiles.flatMap((profile) => secretValues(machine, profile, keysOf(profile))));
}

function cached<Answer>(): (key: unknown[], read: () => Promise<Answer>) => Promise<Answer> {
  const cache = new LRUCache<string, Promise<Answer>>(CACHE);
  return (parts, read) => {
    const key = JSON.stringify(parts);
    const known = cache.get(key);
    if (known) return known;
    const reading = read();
    cache.set(key, reading);
    reading.catch(() => cache.delete(key));
    return reading;
  };
}

export function diffReader(context: Context, link: GitHubLink, mirrors: Mirrors, machine: Machine): DiffReader {
  const [diffs, moves] = [cached<Changes | Unavailable>(), cached<Moves>()];
  const branchOf = (card: Card): Branch | null =>
    livesOnGitHub(card) ? link.required().branchOf(card) : localBranch(context, card);
  return {
    async read(card, comparison) {
      const branch = branchOf(card);
      if (!branch) return { unavailable: "The card's repository is no longer known." };
      return diffs([card.id, card.base, comparison], () => compare(mirrors, branch, comparison));
    },
    async moves(card, wanted) {
      const branch = branchOf(card);
      return branch ? moves([card.id, wanted], () => inTime(mirrors, branch, (source) => movesTo(source, wanted))) : {};
    },
    redact: (data) => knownSecrets([...context.config.profiles.values()], machine).redactAll(data),
  };
}
