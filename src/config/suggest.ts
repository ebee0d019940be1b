/** Guesses a repository's `setup` and `verify` from the files at its top. */

import { z } from "zod";

export type Suggestion = Partial<Record<"setup" | "verify", string>>;

/** Null for a file that is not there. */
type Read = (name: string) => Promise<string | null>;

const INSTALLERS = [
  ["pnpm-lock.yaml", "pnpm", "pnpm install --frozen-lockfile"],
  ["yarn.lock", "yarn", "yarn install --frozen-lockfile"],
  ["package-lock.json", "npm", "npm ci"],
] as const;

/** The first whose file is there. */
const MANIFESTS: [file: string, Suggestion][] = [
  ["Cargo.toml", { setup: "cargo fetch", verify: "cargo test" }],
  ["go.mod", { setup: "go mod download", verify: "go test ./..." }],
  ["uv.lock", { setup: "uv sync", verify: "uv run pytest" }],
  ["poetry.lock", { setup: "poetry install", verify: "poetry run pytest" }],
  [
    "requirements.txt",
    { setup: "python3 -m venv .venv && .venv/bin/pip install -r requirements.txt pytest", verify: ".venv/bin/pytest" },
  ],
  [
    "pyproject.toml",
    { setup: "python3 -m venv .venv && .venv/bin/pip install -e . pytest", verify: ".venv/bin/pytest" },
  ],
  ["Gemfile", { setup: "bundle install", verify: "bundle exec rake" }],
  ["gradlew", { verify: "./gradlew test" }],
  ["pom.xml", { verify: "mvn --batch-mode test" }],
];

const packageJson = z.object({
  scripts: z.object({ test: z.string().optional() }).optional(),
  dependencies: z.object({}).loose().optional(),
  devDependencies: z.object({}).loose().optional(),
});

async function forNode(text: string, read: Read): Promise<Suggestion> {
  let manifest: z.infer<typeof packageJson>;
  try {
    manifest = packageJson.parse(JSON.parse(text.trim()));
  } catch {
    return {};
  }
  let [tool, setup]: [string, string | undefined] = ["npm", undefined];
  if (Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }).length > 0) setup = "npm install";
  for (const [lockfile, ...installer] of INSTALLERS.toReversed())
    if ((await read(lockfile)) !== null) [tool, setup] = installer;
  const test = manifest.scripts?.test;
  // `npm init` writes a test script that only fails.
  return { ...(setup && { setup }), ...(test && !test.includes("no test specified") && { verify: `${tool} test` }) };
}

export async function suggestCommands(read: Read): Promise<Suggestion> {
  const manifest = await read("package.json");
  const node = manifest === null ? {} : await forNode(manifest, read);
  if (node.verify) return node;
  for (const [file, suggestion] of MANIFESTS) if ((await read(file)) !== null) return suggestion;
  return /^test\s*:/m.test((await read("Makefile")) ?? "") ? { ...node, verify: "make test" } : node;
}

export const asYaml = (suggestion: Suggestion): string[] =>
  Object.entries(suggestion).map(([key, command]) => `${key}: ${command}`);
