import { cp, mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Brief } from "../core/brief.js";
import { remove } from "./files.js";

/** What an agent is handed beside its checkout. */
export interface RunFolder {
  /** Its skills point at the copies. */
  brief: Brief;
  briefPath: string;
  resultPath: string;
}

export async function createRunFolder(folder: string, original: Brief): Promise<RunFolder> {
  await remove(folder);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const skillsFolder = join(folder, "skills");
  const skills: Brief["skills"] = [];
  for (const { name, path } of original.skills) {
    const copy = join(skillsFolder, name);
    if (dirname(copy) !== skillsFolder) throw new Error(`${JSON.stringify(name)} cannot be the name of a skill.`);
    // A link that stayed a link would let the agent edit the operator's own files.
    await cp(path, copy, { recursive: true, dereference: true });
    skills.push({ name, path: copy });
  }
  const brief = { ...original, skills };
  const briefPath = join(folder, "brief.json");
  await writeFile(briefPath, `${JSON.stringify(brief, null, 2)}\n`);
  return { brief, briefPath, resultPath: resultPathIn(folder) };
}

export function resultPathIn(folder: string): string {
  return join(folder, "result.json");
}
