/** Forced skills, as they travel to a job. */

import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Brief } from "../../core/model/brief.js";
import { LIMITS, megabytes } from "../../core/tools/limits.js";

export interface PackedSkill {
  name: string;
  files: { path: string; executable: boolean; base64: string }[];
}

const ANYONE_MAY_RUN = 0o111;

/** Packs the skills and follows links, as the local runner's copy does. */
export async function packSkills(skills: Brief["skills"]): Promise<PackedSkill[]> {
  let entries = 0;
  let bytes = 0;
  async function filesAt(root: string, path: string): Promise<PackedSkill["files"]> {
    const entry = await stat(join(root, path));
    bytes += entry.isFile() ? entry.size : 0;
    if (++entries > LIMITS.skillFiles || bytes > LIMITS.skillBytes) {
      const limit = `${LIMITS.skillFiles} files and folders, or ${megabytes(LIMITS.skillBytes)}`;
      throw new Error(`The card's skills are past the limit for a run on Actions: ${limit}.`);
    }
    if (entry.isFile()) {
      const base64 = await readFile(join(root, path), "base64");
      return [{ path, executable: (entry.mode & ANYONE_MAY_RUN) !== 0, base64 }];
    }
    const files: PackedSkill["files"] = [];
    for (const name of entry.isDirectory() ? await readdir(join(root, path)) : []) {
      files.push(...(await filesAt(root, join(path, name))));
    }
    return files;
  }
  const packed: PackedSkill[] = [];
  for (const { name, path } of skills) packed.push({ name, files: await filesAt(path, "") });
  return packed;
}

export async function unpackSkills(folder: string, skills: PackedSkill[]): Promise<Brief["skills"]> {
  for (const { name, files } of skills) {
    for (const { path, executable, base64 } of files) {
      const parts = [name, ...path.split("/")];
      if (parts.some((part) => /^\.{0,2}$|\//.test(part))) {
        throw new Error(`${JSON.stringify(parts.join("/"))} cannot be the path of a skill's file.`);
      }
      const file = join(folder, ...parts);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, base64, { encoding: "base64", mode: executable ? 0o755 : 0o644, flag: "wx" });
    }
  }
  return skills.map(({ name }) => ({ name, path: join(folder, name) }));
}
