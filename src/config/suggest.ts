/**
 * Guesses a repository's `setup` and `verify` from the files at its top. A `setup` fetches all that its `verify` needs,
 * and must not fail on code that does not compile: an agent could then never mend it.
 */

import { parse as parseToml } from "smol-toml";
import { stringify } from "yaml";
import { z } from "zod";

export type Suggestion = Partial<Record<"setup" | "verify", string>>;

/** Null for a file that is not there. */
export type Read = (name: string) => Promise<string | null>;

/** Null where the repository does not use it. */
type Ecosystem = (read: Read) => Promise<Suggestion | null>;

async function present(read: Read, ...names: string[]): Promise<string[]> {
  const found: string[] = [];
  for (const name of names) if ((await read(name)) !== null) found.push(name);
  return found;
}

const hasAny = async (read: Read, ...names: string[]): Promise<boolean> => (await present(read, ...names)).length > 0;

const inTurn = (...commands: (string | false | undefined)[]): string => commands.filter(Boolean).join(" && ");

/** Null for a file that is missing or broken. */
function parsed<T>(text: string | null, parse: (text: string) => unknown, schema: z.ZodType<T>): T | null {
  try {
    return text === null ? null : schema.parse(parse(text));
  } catch {
    return null;
  }
}

const table = z.record(z.string(), z.unknown());

const LOCKFILES = {
  pnpm: ["pnpm-lock.yaml"],
  yarn: ["yarn.lock"],
  npm: ["package-lock.json", "npm-shrinkwrap.json"],
};
const NODE_TOOLS = ["pnpm", "yarn", "npm"] as const;

const packageJson = z.object({
  packageManager: z.string().catch(""),
  scripts: table.catch({}),
});

const node: Ecosystem = async (read) => {
  const manifest = parsed(await read("package.json"), JSON.parse, packageJson);
  if (!manifest) return null;
  const { packageManager, scripts } = manifest;
  const locked: string[] = [];
  for (const name of NODE_TOOLS) if (await hasAny(read, ...LOCKFILES[name])) locked.push(name);
  const tool = NODE_TOOLS.find((name) => packageManager.startsWith(`${name}@`)) ?? locked[0] ?? "npm";
  const isBerry = tool === "yarn" && /^__metadata:/m.test((await read("yarn.lock")) ?? "");
  const frozen = tool === "npm" ? "npm ci" : `${tool} install ${isBerry ? "--immutable" : "--frozen-lockfile"}`;
  // `npm init` writes a test script that only fails.
  const script = ["test", "check", "build"].find(
    (name) => scripts[name] && !String(scripts[name]).includes("no test specified"),
  );
  return {
    setup: locked.includes(tool) ? frozen : `${tool} install`,
    ...(script && { verify: script === "test" ? `${tool} test` : `${tool} run ${script}` }),
  };
};

const pyproject = z.object({
  project: z.object({ "optional-dependencies": table.optional() }).optional(),
  "build-system": table.optional(),
  "dependency-groups": table.optional(),
  tool: table.optional(),
});

/** The lists of dependencies that tests are likely to need. */
const forTests = (lists: object = {}): string[] => ["dev", "test", "tests", "testing"].filter((name) => name in lists);

const REQUIREMENTS = [
  "requirements.txt",
  ...["dev", "test"].flatMap((use) => [
    `requirements-${use}.txt`,
    `requirements_${use}.txt`,
    `${use}-requirements.txt`,
  ]),
];

const python: Ecosystem = async (read) => {
  const requirements = await present(read, ...REQUIREMENTS);
  if (requirements.length === 0 && !(await hasAny(read, "pyproject.toml", "setup.py", "uv.lock", "poetry.lock")))
    return null;
  const manifest = parsed(await read("pyproject.toml"), parseToml, pyproject) ?? {};
  const extras = forTests(manifest.project?.["optional-dependencies"]);
  const groups = forTests(manifest["dependency-groups"]).map((name) => ` --group ${name}`);
  // Asking for pytest changes nothing where the project has its own.
  if (await hasAny(read, "uv.lock")) {
    const sync = `uv sync --frozen${extras.map((name) => ` --extra ${name}`).join("")}${groups.join("")}`;
    return { setup: inTurn(sync, "uv pip install pytest"), verify: "uv run --no-sync python -m pytest" };
  }
  if ((await hasAny(read, "poetry.lock")) || manifest.tool?.poetry) {
    // In the home, the environment of one checkout would be copied for every other.
    const install = `POETRY_VIRTUALENVS_IN_PROJECT=true poetry install${extras.map((name) => ` -E ${name}`).join("")}`;
    return { setup: inTurn(install, "poetry run pip install pytest"), verify: "poetry run python -m pytest" };
  }
  const isPackage = manifest.project || manifest["build-system"] || (await hasAny(read, "setup.py"));
  const itself = extras.length > 0 ? ` -e '.[${extras.join(",")}]'` : " -e .";
  const pip = ".venv/bin/pip install";
  return {
    setup: inTurn(
      "python3 -m venv .venv",
      "echo '*' > .venv/.gitignore",
      // Apart, since a file with hashes allows nothing beside it that has none.
      ...requirements.map((file) => `${pip} -r ${file}`),
      groups.length > 0 && `${pip} 'pip>=25.1'`,
      `${pip}${isPackage ? itself : ""}${groups.join("")} pytest`,
    ),
    verify: ".venv/bin/python -m pytest",
  };
};

const cargo: Ecosystem = async (read) => {
  const manifest = await read("Cargo.toml");
  if (manifest === null) return null;
  return {
    setup: "cargo fetch",
    verify: /^\[workspace[.\]]/m.test(manifest) ? "cargo test --workspace" : "cargo test",
  };
};

const go: Ecosystem = async (read) =>
  (await hasAny(read, "go.mod")) ? { setup: "go mod download", verify: "go test ./..." } : null;

/** Maven and Gradle fetch what runs the tests only as they run them, so their `setup` runs them, with none chosen. */
const maven: Ecosystem = async (read) => {
  if (!(await hasAny(read, "pom.xml"))) return null;
  const verify = `${(await hasAny(read, "mvnw")) ? "./mvnw" : "mvn"} --batch-mode test`;
  const none = "'-Dtest=*#none' -DfailIfNoTests=false -Dsurefire.failIfNoSpecifiedTests=false";
  return { setup: `${verify} ${none} -Dmaven.compiler.failOnError=false -Dmaven.test.failure.ignore`, verify };
};

const gradle: Ecosystem = async (read) => {
  const scripts = ["build", "settings"].flatMap((name) => [`${name}.gradle`, `${name}.gradle.kts`]);
  const [first] = await present(read, "gradlew", ...scripts);
  if (!first) return null;
  const tool = `${first === "gradlew" ? "./gradlew" : "gradle"} --no-daemon`;
  return { setup: inTurn(`${tool} help`, `(${tool} --continue test --tests none || true)`), verify: `${tool} test` };
};

/** A run's GEM_HOME is in its own home. */
const bundler: Ecosystem = async (read) => {
  if (!(await hasAny(read, "Gemfile"))) return null;
  const tasks = (await read("Rakefile")) ?? "";
  const rake = /TestTask/.test(tasks) ? "rake test" : "rake";
  const tests = (await hasAny(read, ".rspec", "spec/spec_helper.rb")) ? "rspec" : rake;
  return { setup: "bundle install", verify: `bundle exec ${tests}` };
};

const ECOSYSTEMS = [node, python, cargo, go, maven, gradle, bundler];

/** One pair of commands, for all the ecosystems that are found. */
export async function suggestCommands(readFile: Read): Promise<Suggestion> {
  const read: Read = async (name) => (await readFile(name))?.replace(/^\uFEFF/, "") ?? null;
  const found: (Suggestion | null)[] = [];
  for (const ecosystem of ECOSYSTEMS) found.push(await ecosystem(read));
  const setup = inTurn(...found.map((each) => each?.setup));
  const verify =
    inTurn(...found.map((each) => each?.verify)) || (/^test\s*:/m.test((await read("Makefile")) ?? "") && "make test");
  return { ...(setup && { setup }), ...(verify && { verify }) };
}

export const asYaml = (suggestion: Suggestion): string[] =>
  Object.entries(suggestion).map(([key, command]) => stringify({ [key]: command }, { lineWidth: 0 }).trimEnd());
