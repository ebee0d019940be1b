/** The parts of a change by which it could pass without being right. It goes by names and patterns, and runs nothing. */

import { configuresAgents } from "./agent-files.js";
import type { FileChange } from "./diff.js";
import { revealName } from "./invisible.js";
import { code } from "./markdown.js";
import { clip, oneLine, plural } from "./plain.js";

const WORDS = {
  deleted_file: "It deletes test files",
  deleted: "It deletes or renames tests",
  skipped: "It skips tests",
  unread: "It changes test files too much to be searched",
  ci: "It touches CI",
  settings: "It touches the board's settings",
  instructions: "It touches agents' instructions",
} as const;

/** `first` names some of the `count` files or tests. */
export interface Noteworthy {
  kind: keyof typeof WORDS;
  count: number;
  first: { path: string; test?: string }[];
}

const MOST_NAMED = 10;
const LONGEST_NAME = 100;
/** A longer line is generated, and the patterns would be slow on it. */
const LONGEST_LINE = 400;

const IN_TEST_FOLDER = /(?:^|\/)(?:tests?|specs?|__tests__|e2e|[\w.]+\.tests?)\//i;
const TEST_NAME = /(?:^|\/)tests?(?:[_-][^/]*)?\.\w+$|[._-](?:tests?|spec|cy)\.\w+$|\.(?:bats|feature)$/i;
const TEST_CLASS = /[a-z\d](?:Tests?|Spec|IT)\.\w+$/;

const hasTestsName = (path: string): boolean => TEST_NAME.test(path) || TEST_CLASS.test(path);

export const isTestFile = (path: string): boolean => IN_TEST_FOLDER.test(path) || hasTestsName(path);

const PATHS: Record<"ci" | "settings" | "instructions", (path: string) => boolean> = {
  ci: (path) =>
    /^(?:\.github\/(?:workflows|actions)\/|\.(?:ci|circleci|buildkite)\/|(?:\.gitlab-ci|\.travis|(?:azure|bitbucket)-pipelines)\.ya?ml$|Jenkinsfile$)/i.test(
      path,
    ),
  settings: (path) => /^(?:\.github\/)?kanbounce\.ya?ml$/i.test(path),
  instructions: (path) =>
    /^\.github\/kanbounce\//i.test(path) || (configuresAgents(path) && !/(?:^|\/)\.env$/.test(path)),
};

/** How a test starts, with its name as `name`. */
const DECLARATIONS = [
  /^\s*(?:@|[xf])?(?:it|test|specify|scenario)(?:\.\w+){0,3}(?:\(\s*|\s+)(["'`])(?<name>.+?)\1/,
  /^\s*(?:(?:async|public|static) ){0,2}(?:def|func(?: \([^)]*\))?|function|void) (?<name>(?:test|Test)\w*)/,
  /^\s*(?:(?:it|test)\.(?:each|for)\(.*|\])\)\((["'`])(?<name>.+?)\1/,
  /^\s*TEST(?:_[FP])?\((?<name>[\w, ]+)\)/,
];
/** These mark the next function as a test, wherever it is. */
const ATTRIBUTE = /^\s*(?:#\[(?:\w+::)?test\b|@(?:Parameterized)?Test\b|\[(?:Fact|Theory|Test|TestMethod)\b)/;
const FUNCTION = /(?<name>\w+|`[^`]+`) ?\(/;

const SKIPS_ANYWHERE = /^\s*(?:#\[ignore\b|@(?:Disabled|Ignore)\b|\[Ignore\b)/;
const SKIPS = [
  /\b(?:it|test|describe|suite|context|scenario|this|t)(?:\.\w+)?\.(?:skip|skipIf|only|todo|fixme|fails|failing)\b/,
  /^\s*(?:x(?:it|test|describe|context|specify)|f(?:it|describe))\b\s*[("'`]/,
  /\b(?:pytest\.(?:mark\.)?(?:skip|xfail|importorskip)|unittest\.(?:skip|SkipTest|expectedFailure)|self\.skipTest|markTestSkipped|GTEST_SKIP)/,
  /\b[tb]\.Skip(?:f|Now)?\(|\b[Ss]kip ?[:=] ?(?:true|["'`])|^\s*@(?:(?:module)?tag :)?skip|^\/\/go:build ignore|^\s*(?:skip|pending)(?:\s*$|[ (]["'])/,
];

interface Line {
  sign: string;
  text: string;
}

const linesOf = ({ patch }: FileChange): Line[] =>
  (patch ?? "")
    .slice(patch?.indexOf("\n@@"))
    .split("\n")
    .map((line) => ({ sign: line.charAt(0), text: line.slice(1, LONGEST_LINE) }));

const declaredBy = (text: string): string | undefined =>
  DECLARATIONS.map((pattern) => pattern.exec(text)?.groups?.name).find(Boolean);

/** The tests that one side of the patch shows, changed or not. */
function testsOn(side: "-" | "+", file: FileChange): string[] {
  const isTests = isTestFile((side === "-" && file.former_path) || file.path);
  const names: string[] = [];
  let isMarked = false;
  // A formatter puts a long name on a line of its own.
  let opening = "";
  for (const { sign, text } of linesOf(file)) {
    if (sign !== side && sign !== " ") continue;
    const isAnnotation = /^\s*[#@[]\S*(?:\(.*\)\]?)?\s*$/.test(text);
    isMarked ||= ATTRIBUTE.test(text);
    const marked: string | undefined = isMarked && !isAnnotation ? FUNCTION.exec(text)?.groups?.name : undefined;
    const name = marked ?? (isTests ? declaredBy(opening + text) : undefined);
    opening = /^\s*(?:it|test)(?:\.\w+)?\(\s*$/.test(text) ? text : "";
    if (name) names.push(name);
    if (marked) isMarked = false;
  }
  return names;
}

/** Less one for each of `others`, so that what has only moved is not told of. */
function without<Entry extends { test: string }>(entries: Entry[], others: string[]): Entry[] {
  const left = new Map<string, number>();
  for (const name of others) left.set(name, (left.get(name) ?? 0) + 1);
  return entries.filter(({ test }) => {
    const count = left.get(test) ?? 0;
    left.set(test, count - 1);
    return count <= 0;
  });
}

function skipsOn(side: "-" | "+", file: FileChange): string[] {
  const isTests = isTestFile(file.path);
  const skips = ({ sign, text }: Line): boolean =>
    sign === side && (SKIPS_ANYWHERE.test(text) || (isTests && SKIPS.some((pattern) => pattern.test(text))));
  const lines = linesOf(file);
  return lines.flatMap((line, at) => {
    if (!skips(line)) return [];
    const next = /^\s*[#@[]/.test(line.text) ? (lines[at + 1]?.text ?? "") : "";
    return declaredBy(line.text) ?? FUNCTION.exec(next)?.groups?.name ?? oneLine(line.text);
  });
}

export function noteworthyIn(files: FileChange[]): Noteworthy[] {
  const lostByOneSide = (some: FileChange[], read: typeof testsOn, side: "-" | "+"): Noteworthy["first"] =>
    without(
      some.flatMap((file) => read(side, file).map((test) => ({ path: file.path, test }))),
      files.flatMap((file) => read(side === "-" ? "+" : "-", file)),
    );
  // A runner finds its tests by their names, even in a folder of tests.
  const isHidden = (former: string, path: string): boolean =>
    [isTestFile, hasTestsName].some((fits) => fits(former) && !fits(path));
  const isGone = ({ status, path, former_path }: FileChange): boolean =>
    status === "deleted" ? isTestFile(path) : former_path !== null && isHidden(former_path, path);
  const kept = files.filter((file) => !isGone(file));
  const touching = (fits: (path: string) => boolean): Noteworthy["first"] =>
    files.flatMap(({ path, former_path }) => [former_path ?? [], path].flat().filter(fits)).map((path) => ({ path }));
  const found: Record<Noteworthy["kind"], Noteworthy["first"]> = {
    deleted_file: files.filter(isGone).map(({ path, former_path }) => ({ path: former_path ?? path })),
    deleted: lostByOneSide(kept, testsOn, "-"),
    skipped: lostByOneSide(kept, skipsOn, "+"),
    unread: kept.filter(({ path, patch, status }) => patch === null && status !== "added" && isTestFile(path)),
    ci: touching(PATHS.ci),
    settings: touching(PATHS.settings),
    instructions: touching(PATHS.instructions),
  };
  return (Object.keys(WORDS) as Noteworthy["kind"][])
    .filter((kind) => found[kind].length > 0)
    .map((kind) => ({
      kind,
      count: found[kind].length,
      first: found[kind]
        .slice(0, MOST_NAMED)
        .map(({ path, test }) => ({ path, test: test && clip(test, LONGEST_NAME) })),
    }));
}

const named = (text: string): string => code(revealName(clip(text, LONGEST_NAME)));

export function describeNoteworthy({ kind, count, first }: Noteworthy): string {
  const names = first.map(({ path, test }) => (test ? `${named(test)} in ${named(path)}` : named(path)));
  const rest = count > first.length ? `, and ${plural(count - first.length, "other")}` : "";
  return `${WORDS[kind]}: ${names.join(", ")}${rest}.`;
}
