/** What came of the check on commits of the base, kept in the mirror so that all cards share one run of it. */

import { readdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { z } from "zod";
import { DAY_MS } from "../../core/tools/clock.js";
import { KeyedMutex } from "../../core/tools/mutex.js";
import { variablesOfSetup } from "../cache/warm-cache.js";
import { hashedName } from "../git/mirror/mirror.js";
import { readText, remove, unlessMissing, writeWhole } from "../tools/files.js";
import { parseOrNull } from "../tools/json.js";
import type { Check, Checker } from "./checker.js";

/** The machine's tools and the registries change too, and nothing tells of that. */
const KEEP_MS = DAY_MS;

const kept = z.object({
  at: z.number(),
  check: z.union([
    z.object({ result: z.literal("passed") }),
    z.object({ result: z.literal("failed"), report: z.string() }),
  ]),
});

const running = new KeyedMutex<string>();

function pathFor({ job, staged, mirror }: Checker, commit: string): string {
  const { setup, verify, services, sealed, profile } = job;
  const { sandbox, network, reads, timeout } = profile;
  const variables = variablesOfSetup(profile, staged.parts.machine.env);
  const causes = [commit, setup, verify, services, sealed, variables, sandbox, network, reads, timeout];
  return join(mirror.path, "checks", hashedName(JSON.stringify(causes)));
}

async function recall(path: string, now: number): Promise<Check | null> {
  const { data } = kept.safeParse(parseOrNull((await readText(path)) ?? ""));
  return data && Math.abs(now - data.at) < KEEP_MS ? data.check : null;
}

async function forgetOld(folder: string, now: number): Promise<void> {
  for (const name of (await unlessMissing(readdir(folder))) ?? [])
    if (!(await recall(join(folder, name), now))) await remove(join(folder, name));
}

/**
 * Checks the base, with `anew` even if the result is known. That the check cannot run is never kept, since somebody is
 * about to mend that.
 */
export function checkBase(checker: Checker, command: string[], commit: string, anew: boolean): Promise<Check> {
  const { machine, signal } = checker.staged.parts;
  const { clock } = machine;
  const path = pathFor(checker, commit);
  checker.job.onPhase?.("verify_base");
  async function check(): Promise<Check> {
    const known = anew ? null : await recall(path, clock.now());
    if (known) return known;
    const found = await checker.run("verify_base", command, commit, null);
    await forgetOld(dirname(path), clock.now());
    if (found.result === "unrunnable") await remove(path);
    else writeWhole(path, JSON.stringify({ at: clock.now(), check: found }));
    return found;
  }
  return running.run(path, check, signal);
}

/**
 * Work on that commit has passed, so the commit's own failure may have been chance, or the machine's, and is worth
 * another look.
 */
export async function doubtFailure(checker: Checker, commit: string): Promise<void> {
  const path = pathFor(checker, commit);
  if ((await recall(path, checker.staged.parts.machine.clock.now()))?.result === "failed") await remove(path);
}
