import { fields, type Git, nulSeparated, RAW } from "../commands/command.js";

export interface Pointer {
  oid: string;
  size: number;
}

/** A file in a tree. Its path is in `RAW` encoding. */
interface Entry {
  mode: string;
  blob: string;
  path: string;
}

const LONGEST_POINTER = 1024;
const POINTER =
  /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\noid sha256:([0-9a-f]{64})\r?\nsize (\d{1,15})\r?\n?$/;

export const pointerText = ({ oid, size }: Pointer): string =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize ${size}\n`;

/** Those of the objects that are pointers, by their id in git. */
export async function pointersAmong(git: Git, objects: string[]): Promise<Map<string, Pointer>> {
  const pointers = new Map<string, Pointer>();
  if (objects.length === 0) return pointers;
  const sizes = await git.run(["cat-file", "--batch-check"], { input: [...new Set(objects)].join("\n") });
  const small = [...sizes.matchAll(/^(\w+) blob (\d+)$/gm)].filter(([, , size]) => Number(size) < LONGEST_POINTER);
  if (small.length === 0) return pointers;
  const input = small.map(([, id]) => id).join("\n");
  const output = await git.run(["cat-file", "--batch"], { input, ...RAW });
  let at = 0;
  for (const [header, id = "", length] of small) {
    at += header.length + 1;
    const [, oid, size] = POINTER.exec(output.slice(at, at + Number(length))) ?? [];
    if (oid) pointers.set(id, { oid, size: Number(size) });
    at += Number(length) + 1;
  }
  return pointers;
}

/** The plain files in `git`'s index that its attributes send to LFS. */
export async function lfsEntries(git: Git): Promise<Entry[]> {
  const entries = fields(await git.run(["ls-files", "-sz"], RAW)).flatMap((line) => {
    const [, mode, blob, path] = /^(100\d{3}) (\w+) 0\t(.+)$/s.exec(line) ?? [];
    return mode && blob && path ? [{ mode, blob, path }] : [];
  });
  const input = nulSeparated(entries.map(({ path }) => path));
  const answers = fields(await git.run(["check-attr", "--cached", "-z", "--stdin", "filter"], { input, ...RAW }));
  return entries.filter((_, index) => answers[3 * index + 2] === "lfs");
}
