/** What is shown of programs that no manager has installed. */

import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import { isWithin } from "../sandbox/view.js";
import { pathsIn, realPathOf } from "./paths.js";
import { partsOf } from "./table.js";

const OTHERS_MAY_READ = 0o004;

export const isUnderOpt = (folder: string): boolean => folder.startsWith("/opt/");

/** What the programs in a real folder outside the home need. */
export function readsAround(folder: string): string[] {
  const prefix = dirname(folder);
  if (/^s?bin$/.test(basename(folder))) {
    if (isUnderOpt(folder)) return [...partsOf(prefix), `${prefix}/share`];
    // /tmp/bin and /var/bin make no prefix of /tmp and /var.
    return dirname(prefix) === "/" ? [folder] : partsOf(prefix);
  }
  // Such a program, as a browser, keeps its files beside it.
  return isUnderOpt(folder) ? pathsIn(folder).filter((path) => isPublic(path, folder)) : [];
}

function isPublic(path: string, folder: string): boolean {
  const real = realPathOf(path);
  if (!real || !isWithin(real, folder) || /^(\.|(etc|var)$)/.test(basename(path))) return false;
  return (statSync(real).mode & OTHERS_MAY_READ) !== 0;
}
