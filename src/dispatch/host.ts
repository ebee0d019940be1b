import { existsSync, statSync } from "node:fs";
import nodePath, { type PlatformPath } from "node:path";
import type { Host } from "../core/context.js";

function isFile(file: string): boolean {
  return existsSync(file) && statSync(file).isFile();
}

/** This machine, as preflight sees it. It only asks whether files exist, and opens none. */
export function localHost(path: PlatformPath = nodePath): Host {
  function isInsideRepository(folder: string): boolean {
    const bare = isFile(path.join(folder, "HEAD")) && existsSync(path.join(folder, "objects"));
    if (bare || existsSync(path.join(folder, ".git"))) return true;
    return path.dirname(folder) !== folder && isInsideRepository(path.dirname(folder));
  }

  return {
    // On Windows "\src" counts as absolute, though it depends on the server's current drive.
    isAbsolute: (folder) => path.isAbsolute(folder) && (path.sep === "/" || path.parse(folder).root.length > 1),
    isRepository: (folder) => existsSync(folder) && isInsideRepository(folder),
    findSkill: (folders, name) =>
      folders.map((folder) => path.join(folder, name)).find((skill) => isFile(path.join(skill, "SKILL.md"))) ?? null,
    profileProblem: ({ sandbox }) =>
      sandbox === "none"
        ? null
        : {
            detail: "agents cannot be confined yet.",
            remedy: "Set `sandbox: none` on the profile to run it unconfined.",
          },
  };
}
