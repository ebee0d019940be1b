import type { Secrets } from "../../log/secrets.js";
import type { Sink } from "../../tools/lines.js";
import { type Git, RAW } from "../commands/command.js";

export interface Leak {
  /** Where the secret is, in words that are fit to show. */
  where: string;
  /** Whether the secret is one of the run's own secrets, and not just shaped like a token. */
  isKnown: boolean;
  /** The blob, tree or commit that holds the secret. */
  object: string;
}

/** The secrets in what `tip` adds to the `published` commits, but for those that their files have already. */
export async function findLeaks(git: Git, tip: string, published: string[], secrets: Secrets): Promise<Leak[]> {
  const listing = await git.run(["rev-list", "--objects", tip, "--not", ...published, "--"], RAW);
  if (!listing) return [];
  const found = new Map<string, Map<string, string>>();
  const scan = (where: string, object: string): Sink =>
    secrets.stream(
      () => {},
      (bytes) => {
        const secret = bytes.toString(RAW.encoding);
        found.set(secret, (found.get(secret) ?? new Map()).set(object, where));
      },
    );
  const input = Buffer.from(`${listing}\n`, RAW.encoding);
  const format = "--batch=%(objectname) %(objecttype) %(objectsize) %(rest)";
  await git.run(["cat-file", format], { input, onOutput: eachObject(scan) });
  // A secret with a slash in it is spread over several trees.
  const names = scan("the name of a file", "");
  names.write(input);
  names.end();

  const leaks: Leak[] = [];
  for (const [secret, places] of found) {
    if (await alreadyHeld(git, published, secret)) continue;
    for (const [object, where] of places)
      leaks.push({ object, where: secrets.redact(where), isKnown: secrets.knows(secret) });
  }
  return leaks;
}

async function alreadyHeld(git: Git, commits: string[], secret: string): Promise<boolean> {
  const input = Buffer.from(secret, RAW.encoding);
  // Git would take each line for a pattern of its own.
  if (!secret.includes("\n") && (await git.ask(["grep", "-qaF", "-f", "-", ...commits, "--"], { input })).yes)
    return true;
  for (const commit of commits) {
    if ((await git.run(["ls-tree", "-rz", "--name-only", commit], RAW)).includes(secret)) return true;
  }
  return false;
}

/** Splits the output of `cat-file --batch` as it comes, since a file may be larger than the memory. */
function eachObject(open: (where: string, object: string) => Sink): (chunk: Buffer) => void {
  let header = Buffer.alloc(0);
  let body: Sink | null = null;
  let left = 0;
  return (chunk) => {
    for (let rest = chunk; rest.length > 0; ) {
      if (body) {
        const part = rest.subarray(0, left);
        body.write(part);
        rest = rest.subarray(part.length);
        left -= part.length;
        if (left > 0) return;
        body.end();
        body = null;
        continue;
      }
      const end = rest.indexOf("\n");
      header = Buffer.concat([header, end < 0 ? rest : rest.subarray(0, end)]);
      if (end < 0) return;
      const [object = "", type, size, ...words] = header.toString().split(" ");
      const path = words.join(" ");
      const inFolder = path ? `a file name under ${path}` : "the name of a file";
      body = open(type === "blob" ? path : type === "tree" ? inFolder : "a commit's message or author", object);
      left = (Number(size) || 0) + 1;
      header = Buffer.alloc(0);
      rest = rest.subarray(end + 1);
    }
  };
}
