import { LRUCache } from "lru-cache";
import { livesOnGitHub } from "../core/model/lanes.js";
import type { Profile } from "../core/model/settings.js";
import type { Context } from "../core/ports/context.js";
import type { DiffReader } from "../core/views/diffs.js";
import { localBranch } from "../dispatch/jobs.js";
import { compare } from "../runner/git/diff/compare.js";
import type { Mirrors } from "../runner/git/mirror/mirrors.js";
import { Secrets } from "../runner/log/secrets.js";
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

export function diffReader(context: Context, link: GitHubLink, mirrors: Mirrors, machine: Machine): DiffReader {
  const cache = new LRUCache<string, ReturnType<DiffReader["read"]>>(CACHE);
  return {
    async read(card, comparison) {
      const branch = livesOnGitHub(card) ? link.required().branchOf(card) : localBranch(context, card);
      if (!branch) return { unavailable: "The card's repository is no longer known." };
      const key = JSON.stringify([card.id, card.base, comparison]);
      const known = cache.get(key);
      if (known) return known;
      const reading = compare(mirrors, branch, comparison);
      cache.set(key, reading);
      reading.catch(() => cache.delete(key));
      return reading;
    },
    redact: (data) => knownSecrets([...context.config.profiles.values()], machine).redactAll(data),
  };
}
