// Runs before the build of npm's `prepare`, and makes `npm install -g git+URL` work.
//
// To build a git package, npm runs `npm install` in a temporary clone, and hands the -g down. That installs no build
// tools, and puts a link to the clone where the package belongs. This undoes the one and does the other.
// package.json bundles a dependency so that npm unpacks nothing else there until this is over.

import { execFileSync } from "node:child_process";
import { lstatSync, mkdirSync, unlinkSync } from "node:fs";
import { join } from "node:path";

const { _PACOTE_NO_PREPARE_: clonedFrom, npm_config_global, npm_config_location, npm_config_global_prefix } = process.env;

if (clonedFrom && (npm_config_global === "true" || npm_config_location === "global")) {
  const place = join(npm_config_global_prefix, "lib/node_modules/kanbounce");
  if (lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink()) {
    unlinkSync(place);
    mkdirSync(place);
  }
  const here = ["--global=false", "--location=project", "--prefix=."];
  execFileSync("npm", ["ci", ...here, "--include=dev", "--ignore-scripts"], { stdio: "inherit" });
}
