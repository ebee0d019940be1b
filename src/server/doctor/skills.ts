import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { parseDocument } from "yaml";
import { readText } from "../../config/disk.js";
import { tidy } from "../../core/text/plain.js";
import { messageOf } from "../../core/tools/errors.js";
import { type Check, type Finding, fail, warn } from "./findings.js";

/** Front matter is a YAML document, and the line that closes it starts a second one. */
function frontMatterFault(text: string, name: string): string | null {
  const document = parseDocument(tidy(text), { prettyErrors: false, logLevel: "error" });
  if (!document.directives?.docStart) return "has no front matter";
  const fault = document.errors.find(({ code }) => code !== "MULTIPLE_DOCS");
  if (fault) return `has front matter that is not YAML (${fault.message})`;
  if (document.errors.length === 0) return "has no --- after its front matter";
  if (String(document.get("name") ?? "").trim() !== name) return "does not have its folder's name as `name`";
  const description = document.get("description");
  return typeof description === "string" && description.trim() ? null : "has no `description`";
}

function skillFindings(folder: string, forced: (string | null)[]): Finding[] {
  try {
    return readdirSync(folder).flatMap((name) => {
      const skill = join(folder, name);
      const file = join(skill, "SKILL.md");
      const fault = existsSync(file) && frontMatterFault(readText(file) ?? "", name);
      if (!fault) return [];
      const fix = `Start it with the lines \`---\`, \`name: ${name}\`, \`description: "What it is for"\` and \`---\`.`;
      return [(forced.includes(skill) ? fail : warn)("skills", `${file} ${fault}, so an agent may skip it.`, fix)];
    });
  } catch (error) {
    return [fail("skills", messageOf(error), `Make ${folder} a folder whose skills this user can read.`)];
  }
}

/** A broken skill fails if every card is given it, and is otherwise a warning. */
export const checkSkillFiles: Check = ({ host, settings }) => {
  if (!settings) return [];
  const { profiles, defaults } = settings.config;
  const authorFolders = profiles.get(defaults.author ?? "")?.skills_dirs ?? [];
  const forced = defaults.skills.map((name) => host.findSkill(authorFolders, name));
  const folders = new Set([...profiles.values()].flatMap(({ skills_dirs }) => skills_dirs));
  return [...folders].filter((folder) => existsSync(folder)).flatMap((folder) => skillFindings(folder, forced));
};
