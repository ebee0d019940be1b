/** A diff as every surface gets it, with all that its reader must know is not plain to see. */
import { LIMITS, megabytes } from "../tools/limits.js";
import { hasInvisible, revealName } from "./invisible.js";
import { plural } from "./plain.js";

export interface FileChange {
  path: string;
  /** Before a rename. */
  former_path: string | null;
  status: "added" | "deleted" | "modified" | "renamed";
  /** As git writes them. Null on the side that lacks the file. */
  old_mode: string | null;
  new_mode: string | null;
  binary: boolean;
  added: number;
  deleted: number;
  /** Git's patch of this file. Null if it is past the limit. */
  patch: string | null;
  /** Some bytes are not UTF-8, and are written as `<0xE9>`. */
  escaped: boolean;
}

/** What git found. */
export interface Changes {
  from: string;
  /** Of all files, listed or not. */
  total: { files: number; added: number; deleted: number };
  files: FileChange[];
  /** About how it was compared. */
  notes: string[];
}

export interface DiffView extends Omit<Changes, "from"> {
  /** Null where there is nothing to compare. */
  commit: string | null;
  from: string | null;
  /** `commit` is the one that waits to be allowed, and this is all that it would push. */
  awaits_allow: boolean;
  /** Why there is no diff. */
  unavailable: string | null;
  /** Whether every file is listed, with its patch. */
  complete: boolean;
  cautions: string[];
}

const KINDS: Record<string, string> = { 100755: "executable", 120000: "symbolic link", 160000: "submodule" };
const kindOf = (mode: string): string => KINDS[mode] ?? "plain file";

/** What a file's lines do not show. */
export function traitsOf({ old_mode: before, new_mode: after, binary }: FileChange): string[] {
  const kind =
    before && after && before !== after ? `${kindOf(before)} → ${kindOf(after)}` : KINDS[after ?? `${before}`];
  return [kind, binary && "binary"].flatMap((trait) => trait || []);
}

export const hidesCharacters = ({ path, patch }: FileChange): boolean =>
  revealName(path) !== path || hasInvisible(patch ?? "");

export const omittedFrom = ({ total, files }: Pick<Changes, "total" | "files">): number =>
  total.files - files.filter(({ patch }) => patch !== null).length;

const count = (number: number): string => number.toLocaleString("en-US");

const LIMIT =
  `A diff shows at most ${count(LIMITS.diffFiles)} files, ${count(LIMITS.diffLines)} changed lines and ` +
  `${megabytes(LIMITS.diffBytes)}, and ${megabytes(LIMITS.diffFileBytes)} of one file.`;

export function cautionsOf(changes: Changes, isRedacted: boolean): string[] {
  const { files, total } = changes;
  const omitted = omittedFrom(changes);
  const inFiles = (fits: (file: FileChange) => boolean, words: (files: string) => string): string | false => {
    const { length } = files.filter(fits);
    return length > 0 && words(plural(length, "file"));
  };
  return [
    omitted > 0 && `This is not the whole change: it leaves out ${omitted} of ${plural(total.files, "file")}. ${LIMIT}`,
    inFiles(
      ({ binary, status }) => binary && status !== "deleted",
      (some) => `Binary content is not shown, in ${some}.`,
    ),
    inFiles(
      ({ new_mode }) => KINDS[`${new_mode}`] === "submodule",
      (some) => `What a submodule's commit holds is not shown, in ${some}.`,
    ),
    inFiles(hidesCharacters, (some) => `Invisible characters are written out, like <U+202E>, in ${some}.`),
    inFiles(
      ({ escaped }) => escaped,
      (some) => `Bytes that are not UTF-8 are written out, like <0xE9>, in ${some}.`,
    ),
    isRedacted && "Secrets are shown as [redacted].",
  ].flatMap((caution) => caution || []);
}

export const summaryOf = ({ files, added, deleted }: Changes["total"]): string =>
  `${plural(files, "file")} changed, +${count(added)} −${count(deleted)}`;
