import type { Database } from "better-sqlite3";
import { FORMAT_1 } from "./formats/1.js";
import { toFormat2 } from "./formats/2.js";
import { FORMAT_3 } from "./formats/3.js";

/** SQL, or a function where values must be taken apart. */
type Migration = string | ((db: Database) => void);

/** A database's `user_version` is how many of these it has had. A released one is never edited. */
export const MIGRATIONS: readonly Migration[] = [FORMAT_1, toFormat2, FORMAT_3];

export function migrate(db: Database, migrations: readonly Migration[] = MIGRATIONS): void {
  const upgrade = db.transaction(() => {
    const version = db.pragma("user_version", { simple: true }) as number;
    if (version > migrations.length) {
      throw new Error(
        `${db.name} is in format ${version}, from a newer kanbounce; this one reads up to ${migrations.length}. Upgrade kanbounce, or restore a backup.`,
      );
    }
    if (version === migrations.length) return;
    for (const step of migrations.slice(version)) typeof step === "string" ? db.exec(step) : step(db);
    db.pragma(`user_version = ${migrations.length}`);
  });
  upgrade.immediate();
}
