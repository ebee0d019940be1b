import type { Branch, SerialRef } from "../../ports/runner.js";
import { callOrigin, Refusal } from "../commands/remote.js";
import { commitTree } from "../history/history.js";
import { hashedName } from "../mirror/mirror.js";
import type { Mirrors } from "../mirror/mirrors.js";

/** So that a repeat by the same owner makes the same commit. */
const FIXED_DATES = { GIT_AUTHOR_DATE: "@946684800 +0000", GIT_COMMITTER_DATE: "@946684800 +0000" };
/** A caller who is late may still ask for the last ones. */
const EARLIER_KEPT = 2;

export async function takeRef(
  mirrors: Mirrors,
  branch: Branch,
  { series, serial, owner }: SerialRef,
): Promise<boolean> {
  const { git } = await mirrors.open(branch);
  const commit = await commitTree(git.with(FIXED_DATES), await git.run(["mktree"]), [], owner);
  const folder = `refs/kanbounce/schedules/${hashedName(series)}/`;
  const ref = folder + serial;
  const refusal = await callOrigin(
    git,
    branch.origin,
    ["push", "--quiet", `--force-with-lease=${ref}:`],
    [`${commit}:${ref}`],
  ).catch(unlessRefused);
  const listing = await callOrigin(git, branch.origin, ["ls-remote"], [`${folder}*`]);
  const taken = new Map(
    listing
      .split("\n")
      .filter(Boolean)
      .map((line) => [Number(line.split("/").at(-1)), line.split("\t")[0]]),
  );
  if (!taken.has(serial) && refusal instanceof Refusal) throw refusal;
  const old = [...taken.keys()]
    .filter((each) => each < serial)
    .sort((a, b) => b - a)
    .slice(EARLIER_KEPT);
  // A ref that the origin will not delete does no harm.
  if (old.length > 0)
    await callOrigin(
      git,
      branch.origin,
      ["push", "--quiet"],
      old.map((each) => `:${folder}${each}`),
    ).catch(unlessRefused);
  return taken.get(serial) === commit;
}

function unlessRefused(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}
