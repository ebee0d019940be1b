/** The images that an agent has saved. The agent has written the folder, so nothing in it is taken on trust. */

import { constants } from "node:fs";
import { mkdir, open, opendir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { IMAGE_TYPES, imageTypeOf } from "../../core/text/images.js";
import { clip, oneLine } from "../../core/text/plain.js";
import { LIMITS, megabytes } from "../../core/tools/limits.js";
import { isRealFolder, remove } from "../tools/files.js";

const MOST_ENTRIES = 1000;
const LONGEST_NAME = 200;
const MOST_NOTES = 5;

export interface KeptPictures {
  /** The first is in the file `1`, and so on. */
  names: string[];
  notes: string[];
}

/** Why it is not kept, or its bytes. */
async function readPicture(path: string): Promise<Buffer | string> {
  const file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(() => null);
  if (!file) return "it is a link, or cannot be read";
  try {
    if (!(await file.stat()).isFile()) return "it is not a plain file";
    const bytes = await buffer(file.createReadStream({ end: LIMITS.pictureBytes, autoClose: false }));
    if (bytes.length > LIMITS.pictureBytes) return `it is over ${megabytes(LIMITS.pictureBytes)}`;
    return imageTypeOf(bytes) ? bytes : `it is not ${IMAGE_TYPES}`;
  } finally {
    await file.close();
  }
}

/** All but folders, by name. A link to a folder is not entered. */
async function filesIn(folder: string): Promise<string[]> {
  const [folders, files] = [(await isRealFolder(folder)) ? [""] : [], [] as string[]];
  for (const inner of folders) {
    for await (const entry of await opendir(join(folder, inner)).catch(() => [])) {
      if (folders.length + files.length >= MOST_ENTRIES) break;
      (entry.isDirectory() ? folders : files).push(join(inner, entry.name));
    }
  }
  return files.sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
}

/** Copies them to `store`, under numbers. Call it once the agent's processes are gone. */
export async function keepPictures(folder: string, store: string): Promise<KeptPictures> {
  const kept: KeptPictures = { names: [], notes: [] };
  await remove(store);
  for (const path of await filesIn(folder)) {
    const name = clip(oneLine(path), LONGEST_NAME);
    if (kept.names.length === LIMITS.pictures) {
      kept.notes.push(`Only its first ${LIMITS.pictures} pictures are kept.`);
      break;
    }
    const picture = await readPicture(join(folder, path));
    if (typeof picture === "string") {
      if (kept.notes.length < MOST_NOTES) kept.notes.push(`${name} is not kept as a picture: ${picture}.`);
      continue;
    }
    await mkdir(store, { recursive: true, mode: 0o700 });
    await writeFile(join(store, String(kept.names.push(name))), picture, { mode: 0o600 });
  }
  return kept;
}
