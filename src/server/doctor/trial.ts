/** One run of a repository's commands, with no agent. */

import { stripVTControlCharacters } from "node:util";
import type { CheckoutFacts } from "../../core/model/brief.js";
import type { Profile, RepoCommands } from "../../core/model/settings.js";
import { logPathOf, StoredLog } from "../../runner/log/log.js";
import type { Branch, Runner } from "../../runner/ports/runner.js";

const LOG_LINES = 15;
const LOG_BYTES = 4000;

type Trial =
  | { failed: null; checkout: CheckoutFacts }
  | { failed: "services" | "verify"; checkout: CheckoutFacts; error: string }
  | { failed: "checkout and setup"; error: string };

export type Try = (profile: Profile, commands: RepoCommands) => Promise<Trial>;

/** An error has only stderr, where most test runners say nothing, and the log goes with the trial's board. */
async function lastLines(path: string): Promise<string> {
  const log = await StoredLog.at(path);
  const { bytes } = await log.read(Math.max(log.size - LOG_BYTES, 0), LOG_BYTES);
  const text = stripVTControlCharacters(bytes.toString()).trim();
  return text && `\n${text.split(/\r?\n/).slice(-LOG_LINES).join("\n")}`;
}

/** Each trial runs `verify`, or else nothing, in the agent's place: after the setup, and confined as the profile says. */
export function trialsOn(runner: Runner, home: string, branch: Branch, signal: AbortSignal): Try {
  let count = 0;
  return async (profile, { setup, verify, services }) => {
    // A card of its own, so that none passes on what another has left in its home.
    const id = count++;
    let checkout = null as CheckoutFacts | null;
    const outcome = await runner.run(
      {
        runId: id,
        branch,
        setup,
        verify,
        services,
        trustsBase: true,
        kept: null,
        mergeBase: false,
        profile: { ...profile, agent: null, command: verify ?? ["/bin/sh", "-c", ":"], args: [] },
        brief: {
          card: { id, title: "", body: "" },
          role: "reviewer",
          intent: "review",
          pr: null,
          skills: [],
          feedback: [],
          findings: [],
        },
        prompt(_brief, facts) {
          checkout = facts;
          return "";
        },
      },
      signal,
    );
    if (checkout && outcome.kind === "finished") return { failed: null, checkout };
    const refused = outcome.refusedHosts ? `\nThe profile's \`network\` lacks ${outcome.refusedHosts.join(", ")}.` : "";
    const words = "error" in outcome ? outcome.error.replace(/^The agent/, "It") : "";
    const notes = (outcome.notes ?? []).map((note) => `\n${note}`).join("");
    const printed = outcome.kind === "refused" ? "" : await lastLines(logPathOf(home, id));
    const error = (printed ? words.split("\n")[0] + printed : words) + notes + refused;
    if (!checkout) return { failed: "checkout and setup", error };
    return { failed: services?.length && outcome.kind === "refused" ? "services" : "verify", checkout, error };
  };
}
