/** Keeps a login that was saved inside an installation out of sight. */

import { join } from "node:path";
import { isWithin } from "../sandbox/view.js";
import { pathsIn, realPathOf, textOf } from "./paths.js";

const SETTINGS = ["etc/npmrc", "pip.conf", "pipx_metadata.json", "uv-receipt.toml", "conf/settings.xml"];
const LOGIN = /_auth|_password|<(password|passphrase|httpHeaders)>|:\/\/[^\s/]+@/;

/** The real paths of a prefix's saved logins. Maven comes with passwords in comments, and needs the file. */
export function loginsIn(prefix: string): string[] {
  return SETTINGS.map((name) => join(prefix, name))
    .filter((file) => LOGIN.test(textOf(file).replace(/<!--.*?-->/gs, "")))
    .flatMap((file) => realPathOf(file) ?? []);
}

/** The paths that show all of `path` but these files. */
export function without(path: string, files: string[]): string[] {
  const real = files.length > 0 && realPathOf(path);
  if (!real || !files.some((file) => isWithin(file, real))) return [path];
  // Not the file itself, which has no entries, nor a link that leads back up.
  const below = pathsIn(path).filter((entry) => !isWithin(real, realPathOf(entry) ?? real));
  return below.flatMap((entry) => without(entry, files));
}
