import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Profile } from "../../core/model/settings.js";
import { Progress } from "../agent/progress.js";
import { remove } from "../tools/files.js";
import { RunRecord } from "./record.js";
import { StagedRun, secretsOf } from "./staged-run.js";
import type { Machine } from "./surroundings.js";

const PATIENCE_MS = 30_000;

/** Starts a profile's program as a run would, and greets it. It opens no session. */
export async function probeAcp(machine: Machine, given: Profile): Promise<{ error: string } | { canResume: boolean }> {
  const { Turn } = await import("../acp/turn.js");
  const folder = await mkdtemp(join(tmpdir(), "kanbounce-acp-"));
  const profile = { ...given, timeout: 2 * PATIENCE_MS };
  const [record, secrets] = [new RunRecord(join(folder, "run")), secretsOf(machine, { profile })];
  const { signal } = new AbortController();
  const parts = { machine, record, secrets, signal, marker: await record.begin(), logPath: join(folder, "log") };
  const staged = new StagedRun({ ...parts, task: { profile, setup: null } });
  try {
    const [checkout, home] = [join(folder, "checkout"), join(folder, "home")];
    const progress = new Progress(() => {});
    const turn = new Turn({ profile, checkout, clock: machine.clock, progress, greetingMs: PATIENCE_MS, task: null });
    const exit = await staged.startAgent(turn.launch, { checkout, home, notes: home, reads: [] });
    const failure = progress.ending(await turn.ending(exit));
    return failure ? { error: secrets.redact(failure.error) } : { canResume: turn.canResume };
  } finally {
    staged.close();
    await remove(folder);
  }
}
