import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit, type YAMLError } from "yaml";
import { messageOf } from "../core/tools/errors.js";
import { ConfigError } from "./error.js";

type KeyPath = readonly PropertyKey[];

export interface Problem {
  path: KeyPath;
  message: string;
  line?: number;
}

/** Configuration that is not yet checked, and where it was written. */
export interface Source {
  name: string;
  value: unknown;
  problems: Problem[];
  lineOf?: (path: KeyPath) => number;
}

const MOST_SHOWN = 50;
const MOST_ALIASES = 100;

export function refusal(source: Pick<Source, "name" | "lineOf">, problems: Problem[]): ConfigError {
  const lines = problems
    .slice(0, MOST_SHOWN)
    .map((problem) => ({ ...problem, line: problem.line ?? source.lineOf?.(problem.path) }))
    .sort((a, b) => (a.line ?? 0) - (b.line ?? 0))
    .map(({ line, path, message }) =>
      [line ? `${source.name}:${line}` : source.name, path.map(String).join(".").slice(0, 200), message]
        .filter(Boolean)
        .join(": ")
        .replace(/\p{Cc}/gu, " "),
    );
  if (problems.length > MOST_SHOWN) lines.push(`and ${problems.length - MOST_SHOWN} more`);
  return new ConfigError(lines.join("\n"));
}

export function readYaml(name: string, saved: string): Source {
  // YAML counts a lone CR as a line break. The library does not, and would let a comment swallow the file.
  const text = saved.replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => lineCounter.linePos(offset).line || 1;
  // Duplicates are found below: the library's check is quadratic, and does not name the key.
  const options = { lineCounter, merge: true, uniqueKeys: false, prettyErrors: false };
  try {
    const document = parseDocument(text, { ...options, logLevel: "error" });
    const faults = [...document.errors, ...document.warnings];
    if (faults.length > 0) {
      const problems = faults.map((fault) => ({ path: [], line: lineAt(fault.pos[0]), message: explain(fault, text) }));
      throw refusal({ name }, oddIndent(text, problems) ?? problems);
    }
    const problems: Problem[] = [];
    let aliases = 0;
    visit(document, {
      Alias(_, alias) {
        const refuse = (message: string): ConfigError =>
          refusal({ name }, [{ path: [], line: lineAt(alias.range?.[0]), message }]);
        if (++aliases > MOST_ALIASES) throw refuse(`past the limit of ${MOST_ALIASES} aliases`);
        if (!alias.resolve(document)) throw refuse(`*${alias.source} names no anchor; if it is text, put it in quotes`);
      },
      Map(_, map, ancestors) {
        const seen = new Set<string>();
        for (const { key } of map.items) {
          if (seen.has(String(key)) && isNode(key)) {
            const path = [...ancestors.flatMap((above) => ("key" in above ? [String(above.key)] : [])), String(key)];
            problems.push({ path, line: lineAt(key.range?.[0]), message: "duplicate key" });
          }
          seen.add(String(key));
        }
      },
    });
    const value: unknown = document.toJS({ maxAliasCount: MOST_ALIASES });
    return { name, value, problems, lineOf: (path) => lineAt(offsetOf(document.contents, path)) };
  } catch (error) {
    throw error instanceof ConfigError ? error : refusal({ name }, [{ path: [], message: messageOf(error) }]);
  }
}

/** The library blames a line beside it, for what only follows from it. */
function oddIndent(text: string, problems: { line: number }[]): Problem[] | undefined {
  const faulty = new Set(problems.flatMap(({ line }) => [line - 1, line, line + 1]));
  const line = 1 + text.split("\n").findIndex((each, at) => faulty.has(at + 1) && /^ *[\t\u00a0]\s*[^\s#]/.test(each));
  const message = "is indented with a tab or a no-break space; YAML takes only plain spaces there";
  return line > 0 ? [{ path: [], line, message }] : undefined;
}

function explain(fault: YAMLError, text: string): string {
  if (fault.code === "MULTIPLE_DOCS") return "a second YAML document starts here; remove the ---";
  const login = /^@[\w-]*/.exec(text.slice(fault.pos[0], fault.pos[0] + 60));
  if (login) return `YAML reserves @, so quote it: "${login[0]}"`;
  const [start, end] = fault.pos;
  const hasOddSpace = /[\t\u00a0]/.test(text.slice(start, Math.min(end, start + 200)));
  return hasOddSpace ? `${fault.message}; look for a tab or no-break space, and use plain spaces` : fault.message;
}

/** Where the path is written, or the nearest key above it. */
function offsetOf(node: unknown, [step, ...rest]: KeyPath): number | undefined {
  if (step === undefined) return undefined;
  if (isSeq(node)) {
    const item = node.items[Number(step)];
    return offsetOf(item, rest) ?? (isNode(item) ? item.range?.[0] : undefined);
  }
  const pair = isMap(node) ? node.items.findLast(({ key }) => String(key) === step) : undefined;
  return offsetOf(pair?.value, rest) ?? (isScalar(pair?.key) ? pair.key.range?.[0] : undefined);
}
