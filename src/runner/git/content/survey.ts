/** What a base commit says of how its repository is worked on. It is read once for each commit. */

import { LRUCache } from "lru-cache";
import type { Conventions } from "../../../core/model/brief.js";
import { allLessonsFit } from "../../../core/prompts/lessons.js";
import { LESSONS_FILE } from "../../../core/rules/repos/lessons.js";
import { lessonsByAge, lessonsIn } from "../../../core/text/lessons-file.js";
import { clip, oneLine, tidy } from "../../../core/text/plain.js";
import { MB } from "../../../core/tools/limits.js";
import { fields, type Git } from "../commands/command.js";
import type { Mirror } from "../mirror/mirror.js";
import { readFileAt } from "../mirror/read-file.js";

interface Survey {
  conventions: Conventions;
  lessons: string[];
  /** Each AGENTS.md below the top, and the files that instruct Copilot. */
  instructionFiles: string[];
  /** Whether any .gitattributes sends files to LFS. */
  lfs: boolean;
  /** Whether any .gitattributes asks for line ends to be converted, whatever is stored. */
  convertsLineEnds: boolean;
}

const SUBJECTS = 10;
const SUBJECT_CHARACTERS = 200;
const TEMPLATES = 5;
const TEMPLATE_CHARACTERS = 8000;
const TEMPLATE_BYTES = MB;
/** The folders that are searched, in GitHub's order of preference. */
const PLACES = [".github/", "", "docs/"];
const SINGLE = /^pull_request_template(\.(md|markdown|txt))?$/;
const ONE_OF_MANY = /^pull_request_template\/[^/]+\.(md|markdown|txt)$/;
/** A link has another mode, and a folder that is a link has no entries. */
const PLAIN_FILE = /^100\d{3} blob (\w+) +(\d+)\t(.+)$/s;

export const PATHSPEC_MAGIC = { env: { GIT_LITERAL_PATHSPECS: "0" } };
export const LFS_ATTRIBUTE = "^[^#].*[ \t]filter=lfs";

const TEXT_ATTRIBUTE = "^[^#].*[ \t](text([ \t\r]|$)|eol=)";

const surveys = new LRUCache<string, Survey>({ max: 200 });

async function readTemplates(git: Git, commit: string): Promise<Conventions["pr_templates"]> {
  const top = fields(await git.run(["ls-tree", "-z", "--name-only", commit]));
  const names = top.filter((name) => /^(\.github|docs|pull_request_template(\..*)?)$/i.test(name));
  if (names.length === 0) return [];
  const files = fields(await git.run(["ls-tree", "-rlz", commit, "--", ...names])).flatMap((entry) => {
    const [, blob, size, path] = PLAIN_FILE.exec(entry) ?? [];
    return blob && path && Number(size) <= TEMPLATE_BYTES ? [{ blob, path }] : [];
  });
  const matching = (name: RegExp): typeof files =>
    PLACES.flatMap((place) =>
      files.filter(
        ({ path }) => path.toLowerCase().startsWith(place) && name.test(path.slice(place.length).toLowerCase()),
      ),
    );
  const [single] = matching(SINGLE);
  const templates: Conventions["pr_templates"] = [];
  for (const { blob, path } of single ? [single] : matching(ONE_OF_MANY).slice(0, TEMPLATES)) {
    const text = clip(tidy(await git.run(["cat-file", "blob", blob])), TEMPLATE_CHARACTERS);
    if (text) templates.push({ path, text });
  }
  return templates;
}

async function readSubjects(git: Git, commit: string): Promise<string[]> {
  const log = await git.run(["log", "-z", "--no-merges", `-${SUBJECTS}`, "--format=%s", commit, "--"]);
  return fields(log).map((subject) => clip(oneLine(subject), SUBJECT_CHARACTERS));
}

/** In the file's order, unless a prompt has no room for them all. Then the newest come last, and are the ones shown. */
async function readLessons(mirror: Mirror, commit: string): Promise<string[]> {
  const file = (await readFileAt(mirror, commit, LESSONS_FILE)) ?? "";
  const lessons = lessonsIn(file);
  if (allLessonsFit(lessons)) return lessons;
  const blame = await mirror.git.run(["blame", "--line-porcelain", "-w", commit, "--", LESSONS_FILE]);
  const lines = [...blame.matchAll(/^committer-time (\d+)\n(?:[^\t].*\n)*\t(.*)/gm)];
  return lessonsByAge(
    file,
    lines.map(([, at, text = ""]) => ({ text, at: Number(at) })),
  );
}

async function hasAttribute(git: Git, commit: string, pattern: string): Promise<boolean> {
  return (await git.ask(["grep", "-qaE", pattern, commit, "--", ":(glob)**/.gitattributes"], PATHSPEC_MAGIC)).yes;
}

const INSTRUCTION_FILES = ["*/**/AGENTS.md", ".github/copilot-instructions.md", ".github/instructions/**"];

async function findInstructionFiles(git: Git, commit: string): Promise<string[]> {
  const patterns = INSTRUCTION_FILES.map((pattern) => `:(glob,icase)${pattern}`);
  // `ls-tree` takes no patterns, and `grep` passes over links, which these often are.
  const nothing = (await git.run(["hash-object", "-t", "tree", "/dev/null"])).trim();
  return fields(
    await git.run(["diff-tree", "-r", "-z", "--name-only", nothing, commit, "--", ...patterns], PATHSPEC_MAGIC),
  );
}

export const usesLfs = (git: Git, commit: string): Promise<boolean> => hasAttribute(git, commit, LFS_ATTRIBUTE);

export async function surveyOf(mirror: Mirror, commit: string): Promise<Survey> {
  const { git, path } = mirror;
  const key = `${commit} ${path}`;
  const known = surveys.get(key);
  if (known) return known;
  const [pr_templates, commit_subjects, lfs, convertsLineEnds, lessons, instructionFiles] = await Promise.all([
    readTemplates(git, commit),
    readSubjects(git, commit),
    usesLfs(git, commit),
    hasAttribute(git, commit, TEXT_ATTRIBUTE),
    readLessons(mirror, commit),
    findInstructionFiles(git, commit),
  ]);
  const survey = {
    conventions: { pr_templates, commit_subjects },
    lfs,
    convertsLineEnds,
    lessons,
    instructionFiles,
  };
  surveys.set(key, survey);
  return survey;
}
