import { isDeepStrictEqual } from "node:util";
import type { ReloadReport } from "../api/services.js";
import { ConfigError } from "../config/error.js";
import type { Reread } from "../config/reread.js";
import { reconfigure } from "../core/board/reconfigure.js";
import type { Config } from "../core/model/settings.js";
import type { Context } from "../core/ports/context.js";
import { refusal } from "../core/tools/errors.js";

function read(reread: Reread | undefined): ReturnType<Reread> {
  if (!reread) throw refusal("This board's configuration does not come from a file.");
  try {
    return reread();
  } catch (error) {
    throw error instanceof ConfigError ? refusal(`The configuration stays as it was.\n${error.message}`) : error;
  }
}

/** Puts the file in force as it is now, or throws and changes nothing. */
export function reloadConfig(context: Context, reread: Reread | undefined): ReloadReport {
  const { config: wanted, changedVariables } = read(reread);
  const old = context.config;
  // A live run pushes to the repository that it was checked out from.
  const config = { ...wanted, default_workdir: old.default_workdir ?? wanted.default_workdir };
  const differing = (other: Config): string[] =>
    (Object.keys(config) as (keyof Config)[]).filter((key) => !isDeepStrictEqual(config[key], other[key]));
  const report = { changed: differing(old), needs_restart: [...differing(wanted), ...changedVariables] };
  reconfigure(context, config);
  return report;
}
