import { chmodSync, existsSync, writeFileSync } from "node:fs";

/** Makes a database file that only its owner can read. SQLite gives the files beside it the same mode. */
export function makePrivate(path: string): void {
  // Closing any descriptor of a file drops this process's locks on it, so one that exists is never opened here.
  if (!existsSync(path)) writeFileSync(path, "", { flag: "a", mode: 0o600 });
  for (const file of [path, `${path}-wal`, `${path}-shm`]) if (existsSync(file)) chmodSync(file, 0o600);
}
