import { dirname, resolve, sep } from "node:path";
import { z } from "zod";
import { type Config, type Profile, type Settings, withPrograms } from "../core/model/settings.js";
import { checkSize, decodeText, expandHome, readText } from "./disk.js";
import { ConfigError } from "./error.js";
import { configSchema, settingsSchema } from "./schema.js";
import { type Problem, readYaml, refusal, type Source } from "./source.js";
import { show } from "./values.js";

export const REPO_FILE = ".github/kanbounce.yml";

const DEFAULTS: Settings = {
  author: null,
  reviewer: null,
  max_review_rounds: 3,
  settle: "auto",
  feedback: "all",
  label: "kanbounce",
  skills: [],
  trusted_bots: [],
  screener: null,
  planner: null,
  stack: false,
  review_pulls: false,
  adopt_from: [],
  schedules: [],
  instructions: null,
  review_instructions: null,
  dispatch_on: [],
  base: null,
  ignore_checks: [],
  draft: false,
  second_approval: false,
  hold_stranger_code: true,
  sign_off: false,
  sign_commits: false,
  setup: null,
  verify: null,
  services: null,
};

/** A library's caller can pass a key as undefined. */
const definedIn = (given: Partial<Settings>): Partial<Settings> =>
  Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));

export function loadConfig(path: string): Config {
  const text = readText(path);
  if (text === null) throw new ConfigError(`${path}: there is no such file`);
  return toConfig(readYaml(path, text), dirname(path));
}

/** Checks a `ConfigInput`, and resolves its relative paths against `baseDir`. */
export function parseConfig(input: unknown, baseDir: string): Config {
  return toConfig({ name: "config", value: input, problems: [] }, baseDir);
}

/** The keys that a repository's file sets, and no others. Whether its profiles exist is for preflight to say. */
export function parseRepoSettings(file: string | Uint8Array): Partial<Settings> {
  checkSize(REPO_FILE, Buffer.byteLength(file));
  const source = readYaml(REPO_FILE, typeof file === "string" ? file : decodeText(file));
  const result = settingsSchema.safeParse(source.value ?? {});
  const problems = problemsOf(result.error).map((problem) =>
    problem.path[0] === "profiles"
      ? { ...problem, message: "a repository can choose profiles, with author and reviewer, and never define one" }
      : problem,
  );
  if (!result.success || source.problems.length > 0) throw refusal(source, [...source.problems, ...problems]);
  return result.data;
}

function toConfig(source: Source, baseDir: string): Config {
  const result = configSchema.safeParse(source.value ?? {});
  const problems = [...source.problems, ...problemsOf(result.error).map(withPlace), ...unknownProfiles(source.value)];
  if (!result.success || problems.length > 0) throw refusal(source, problems);

  const { owners, limits, concurrency, actions_concurrency, reconcile_every, default_workdir } = result.data;
  const profiles = Object.entries(result.data.profiles ?? {});
  const given = result.data.defaults ?? {};
  return {
    owners,
    profiles: new Map(profiles.map(([name, profile]) => [name, resolvePaths(profile, baseDir)])),
    defaults: {
      ...DEFAULTS,
      ...definedIn(given),
      author: given.author ?? (profiles.length === 1 ? profiles[0]?.[0] : null) ?? null,
    },
    limits,
    concurrency,
    actions_concurrency,
    reconcile_every,
    default_workdir: default_workdir && expandHome(default_workdir),
  };
}

/** The settings of a repository's file stand one level down in the server's. */
function withPlace(problem: Problem): Problem {
  const [key = "", ...deeper] = problem.path;
  const isSetting = deeper.length === 0 && Object.hasOwn(settingsSchema.shape, key);
  return isSetting ? { ...problem, message: `this goes under defaults, or in a repository's ${REPO_FILE}` } : problem;
}

function problemsOf(error: z.ZodError | undefined): Problem[] {
  return (error?.issues ?? []).flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => ({ path: [...issue.path, key], message: issue.message }))
      : [{ path: issue.path, message: issue.message }],
  );
}

/** Only the names, so that a wrong one is reported along with mistakes elsewhere in the file. */
const namesSchema = z.object({
  profiles: z.record(z.string(), z.unknown()).nullish(),
  defaults: z.object({
    author: settingsSchema.shape.author.catch(null),
    reviewer: settingsSchema.shape.reviewer.catch(null),
  }),
});

function unknownProfiles(value: unknown): Problem[] {
  const { data } = namesSchema.safeParse(value);
  const names = Object.keys(data?.profiles ?? {});
  const known = names.length > 0 ? `the profiles are ${names.join(", ")}` : "none is defined";
  return Object.entries(data?.defaults ?? {})
    .filter(([, name]) => name && !name.startsWith("@") && !names.includes(name))
    .map(([key, name]) => ({ path: ["defaults", key], message: `${show(name)} is not a profile; ${known}` }));
}

function resolvePaths(profile: Profile, baseDir: string): Profile {
  const absolute = (path: string): string => resolve(baseDir, expandHome(path));
  // A remote profile's program and reads are on another machine.
  if (profile.runner === "actions") return { ...profile, skills_dirs: profile.skills_dirs.map(absolute) };
  const isPath = (program: string): boolean => program.includes("/") || program.includes(sep);
  return {
    ...withPrograms(profile, (program) => (isPath(program) ? absolute(program) : program)),
    skills_dirs: profile.skills_dirs.map(absolute),
    reads: profile.reads.map(absolute),
  };
}
