/** Reads the difference between two commits, up to the limits. */
import { isUtf8 } from "node:buffer";
import type { Changes, FileChange } from "../../../core/text/diff.js";
import { LIMITS } from "../../../core/tools/limits.js";
import { fields, type Git, RAW } from "../commands/command.js";

/** Nothing in the repository has a say in what is shown, or is run. */
const DIFF = ["diff-tree", "-r", "-M", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none"];
const STATUSES: Record<string, FileChange["status"]> = { A: "added", D: "deleted", R: "renamed" };
const HEADER = "\ndiff --git ";

/** One file's change, whose texts are in `RAW` encoding. */
interface Entry extends Omit<FileChange, "escaped"> {
  /** Git prints a file that changes its type as a deletion and an addition. */
  sections: number;
}

function entriesIn(listing: string): Entry[] {
  const parts = fields(listing).reverse();
  const next = (): string => parts.pop() ?? "";
  const modeOf = (mode = ""): string | null => (Number(mode) ? mode : null);
  const listed = [];
  while (parts.at(-1)?.startsWith(":")) {
    const [before, after, , , [letter = ""] = ""] = next().slice(1).split(" ");
    const former_path = letter === "R" ? next() : null;
    const modes = { old_mode: modeOf(before), new_mode: modeOf(after) };
    const status = STATUSES[letter] ?? "modified";
    listed.push({ path: next(), former_path, status, ...modes, sections: letter === "T" ? 2 : 1 });
  }
  return listed.map((entry) => {
    const [added, deleted] = next().split("\t");
    if (entry.former_path !== null) parts.length -= 2;
    return { ...entry, binary: added === "-", added: Number(added) || 0, deleted: Number(deleted) || 0, patch: null };
  });
}

/** Picks the smallest changes first, so that one generated file does not crowd out the code. */
function withinLines(entries: Entry[]): Set<Entry> {
  const linesOf = ({ added, deleted }: Entry): number => added + deleted;
  const chosen = new Set<Entry>();
  let lines = 0;
  for (const entry of entries.toSorted((one, other) => linesOf(one) - linesOf(other))) {
    lines += linesOf(entry);
    if (lines <= LIMITS.diffLines) chosen.add(entry);
  }
  return chosen;
}

/** Gives the `wanted` their patches, as git prints them, since the whole diff may be larger than the memory. */
async function readPatches(git: Git, range: string[], entries: Entry[], wanted: Set<Entry>): Promise<void> {
  const owners = entries.flatMap((entry) => Array<Entry>(entry.sections).fill(entry));
  for (const entry of wanted) entry.patch = "";
  let [section, bytes, held] = [-1, 0, "\n"];
  function keep(text: string): void {
    const entry = owners[section];
    if (typeof entry?.patch !== "string") return;
    entry.patch += text;
    bytes += text.length;
    if (entry.patch.length <= LIMITS.diffFileBytes && bytes <= LIMITS.diffBytes) return;
    bytes -= entry.patch.length;
    entry.patch = null;
  }
  function onOutput(chunk: Buffer): void {
    const parts = (held + chunk.toString(RAW.encoding)).split(HEADER);
    const last = parts.pop() ?? "";
    for (const part of parts) {
      keep(`${part}\n`);
      section++;
      keep(HEADER.slice(1));
    }
    // The next chunk may finish a header.
    held = last.slice(-HEADER.length);
    keep(last.slice(0, -HEADER.length));
  }
  await git.run([...DIFF, "-p", ...range], { onOutput });
  keep(held);
  if (section + 1 !== owners.length) throw new Error("git's patch does not match its list of files.");
}

const bytesOf = (raw: string): Buffer => Buffer.from(raw, RAW.encoding);

/** Unlike a replacement character, this decoding tells one bad byte from another. */
const decoded = (raw: string): string =>
  raw.replace(/[\x80-\xFF]+/g, (run) => {
    const bytes = bytesOf(run);
    return isUtf8(bytes) ? bytes.toString() : bytes.toString("hex").toUpperCase().replace(/../g, "<0x$&>");
  });

function fileOf({ sections: _sections, ...entry }: Entry): FileChange {
  const { path, former_path, patch } = entry;
  return {
    ...entry,
    path: decoded(path),
    former_path: former_path && decoded(former_path),
    patch: patch && decoded(patch),
    escaped: [path, former_path, patch].some((raw) => !isUtf8(bytesOf(raw ?? ""))),
  };
}

export async function changesBetween(git: Git, from: string, to: string): Promise<Pick<Changes, "total" | "files">> {
  const range = [from, to, "--"];
  const entries = entriesIn(await git.run([...DIFF, "-z", "--raw", "--numstat", ...range], RAW));
  const listed = entries.slice(0, LIMITS.diffFiles);
  await readPatches(git, range, entries, withinLines(listed));
  const sum = (side: "added" | "deleted"): number => entries.reduce((lines, entry) => lines + entry[side], 0);
  return { total: { files: entries.length, added: sum("added"), deleted: sum("deleted") }, files: listed.map(fileOf) };
}
