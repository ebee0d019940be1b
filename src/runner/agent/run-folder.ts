import { cp, mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Brief, ContextFile, Conventions } from "../../core/model/brief.js";
import type { Attachment } from "../ports/runner.js";
import { remove } from "../tools/files.js";

/** What an agent is handed beside its checkout. */
interface RunFolder {
  /** The brief's skills point at the copies. */
  brief: Brief;
  briefPath: string;
  resultPath: string;
}

/** What the runner adds to the board's brief. */
export interface Extras {
  conventions: Conventions | null;
  images: Attachment[];
  files: ContextFile[];
  lessons: string[];
  findings?: Brief["findings"];
}

const filesOf = ({ files, lessons }: Extras): ContextFile[] =>
  lessons.length > 0
    ? [...files, { name: "lessons.md", about: "the team's lessons", text: lessons.join("\n") }]
    : files;

async function writeContext(folder: string, extras: Extras): Promise<void> {
  await remove(folder);
  await mkdir(folder, { recursive: true });
  await Promise.all(
    filesOf(extras).map(({ name, text }) => writeFile(join(folder, basename(name)), `${text}\n`, { mode: 0o444 })),
  );
}

/** The folder of context files lies outside what the agent may write. */
export const contextFolderBeside = (folder: string): string => `${folder}.context`;

/** The brief with those extras, and each image as a file of `imageFolder`. */
export function withExtras(brief: Brief, extras: Extras, imageFolder: string, contextFolder: string): Required<Brief> {
  const { conventions, images, lessons, findings = brief.findings } = extras;
  const context_files = filesOf(extras).map(({ name, about }) => ({ name, about }));
  const listed = images.map((each, index) =>
    "image" in each
      ? { url: each.url, path: join(imageFolder, `${index + 1}.${each.image.type}`), error: null }
      : { ...each, path: null },
  );
  return { ...brief, findings, conventions, lessons, images: listed, context_dir: contextFolder, context_files };
}

export async function createRunFolder(
  folder: string,
  original: Brief,
  extras: Extras,
  checkout: string,
): Promise<RunFolder> {
  await remove(folder);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await mkdir(artifactsIn(folder));
  const skillsFolder = join(folder, "skills");
  const skills: Brief["skills"] = [];
  for (const { name, path } of original.skills) {
    if (!isAbsolute(path)) {
      skills.push({ name, path: join(checkout, path) });
      continue;
    }
    const copy = join(skillsFolder, name);
    if (dirname(copy) !== skillsFolder) throw new Error(`${JSON.stringify(name)} cannot be the name of a skill.`);
    // A link that stayed a link would let the agent edit the operator's own files.
    await cp(path, copy, { recursive: true, dereference: true });
    skills.push({ name, path: copy });
  }
  const imageFolder = join(folder, "images");
  const brief = withExtras({ ...original, skills }, extras, imageFolder, contextFolderBeside(folder));
  await writeContext(brief.context_dir, extras);
  for (const [index, { path }] of brief.images.entries()) {
    const attachment = extras.images[index];
    if (!path || !attachment || !("image" in attachment)) continue;
    if (dirname(path) !== imageFolder) throw new Error(`${JSON.stringify(path)} cannot be the name of an image.`);
    await mkdir(imageFolder, { recursive: true });
    await writeFile(path, attachment.image.base64, "base64");
  }
  const briefPath = join(folder, "brief.json");
  await writeFile(briefPath, `${JSON.stringify(brief, null, 2)}\n`);
  return { brief, briefPath, resultPath: resultPathIn(folder) };
}

export function resultPathIn(folder: string): string {
  return join(folder, "result.json");
}

export const artifactsIn = (folder: string): string => join(folder, "artifacts");
