import type { Environment } from "../../tools/environment.js";
import { bundler } from "./bundler.js";
import { cargo } from "./cargo.js";
import { go } from "./go.js";
import { gradle } from "./gradle.js";
import { maven } from "./maven.js";
import { npm, pnpm } from "./npm.js";
import { pip, uv } from "./python.js";
import { type Manager, type PackageFile, Source } from "./source.js";
import { yarnBerry, yarnClassic } from "./yarn.js";

const MANAGERS: Manager[] = [npm, pnpm, yarnClassic, yarnBerry, pip, uv, cargo, go, maven, gradle, bundler];

/** The files that give a run the server's mirrors, and what it must reach and see for them. Read anew at each call. */
export function carriedSettings(server: Environment): { files: PackageFile[]; urls: string[]; reads: string[] } {
  const source = new Source(server);
  const files = MANAGERS.flatMap((manager) => manager(source));
  return { files, urls: source.urls, reads: source.reads };
}
