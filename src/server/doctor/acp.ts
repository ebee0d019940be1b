import { privateFiles } from "../../config/private.js";
import { systemClock } from "../../core/tools/clock.js";
import { probeAcp } from "../../runner/stage/acp-probe.js";
import { type Check, type Finding, fail, ok } from "./findings.js";

/** A profile that cannot start has its own finding. */
export const checkAcp: Check = async ({ env, host, settings }) => {
  const findings: Finding[] = [];
  for (const [name, profile] of settings?.config.profiles ?? []) {
    if (profile.agent !== "acp" || profile.runner !== "local" || host.profileProblem(profile)) continue;
    const subject = `ACP of ${name}`;
    const found = await probeAcp({ env, clock: systemClock, hidden: privateFiles(env) }, profile);
    findings.push(
      "error" in found
        ? fail(subject, found.error, "Correct the profile. A confined program's own files may need to be in `reads`.")
        : ok(subject, `It answers, and ${found.canResume ? "can resume a session" : "starts each run afresh"}.`),
    );
  }
  return findings;
};
