import { accessSync, closeSync, constants, existsSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";

const PREFIX_PARTS = ["bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"];
const SHEBANG_BYTES = 256;

/** The executable file that a name or an absolute path stands for. Relative entries of PATH are passed over. */
export function findProgram(program: string, path: string | undefined): string | null {
  return placesFor(program, path).find(isExecutable) ?? null;
}

export function placesFor(program: string, path = "/usr/bin:/bin"): string[] {
  if (program.includes("/")) return isAbsolute(program) ? [program] : [];
  return path
    .split(delimiter)
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, program));
}

/** What a program needs in order to start: its own files, and its interpreter's. */
export function installationOf(program: string, path: string | undefined, home: string): string[] {
  const found = findProgram(program, path);
  if (!found) return [];
  const interpreter = findProgram(interpreterOf(found) ?? "", path);
  return (interpreter ? [found, interpreter] : [found]).flatMap((file) => {
    const inVirtualEnv = existsSync(join(file, "../../pyvenv.cfg"));
    return [file, ...filesAround(realpathSync.native(file), home), ...(inVirtualEnv ? filesAround(file, home) : [])];
  });
}

function filesAround(file: string, home: string): string[] {
  // The outermost node_modules, since a package's dependencies lie beside it.
  const packages = /^.*?\/node_modules(?=\/)/.exec(file);
  if (packages) return [packages[0]];
  const prefix = dirname(dirname(file));
  // Not the whole prefix: ~/.cargo and ~/.local hold credentials too.
  return basename(dirname(file)) === "bin" && prefix !== home ? PREFIX_PARTS.map((part) => join(prefix, part)) : [];
}

/** What follows `#!` on a script's first line. */
export function shebangOf(file: string): string | null {
  if (!may(file, constants.R_OK)) return null;
  const start = Buffer.alloc(SHEBANG_BYTES);
  const descriptor = openSync(file, "r");
  const size = readSync(descriptor, start);
  closeSync(descriptor);
  return /^#![ \t]*([^\n]+)/.exec(start.toString("utf8", 0, size))?.[1] ?? null;
}

export function interpreterOf(file: string): string | null {
  const [first, ...rest] = shebangOf(file)?.trim().split(/\s+/) ?? [];
  if (!first || basename(first) !== "env") return first ?? null;
  return rest.find((word) => !/^-|=/.test(word)) ?? null;
}

export function isExecutable(file: string): boolean {
  return may(file, constants.X_OK) && statSync(file).isFile();
}

export function may(file: string, mode: number): boolean {
  try {
    accessSync(file, mode);
    return true;
  } catch {
    return false;
  }
}
