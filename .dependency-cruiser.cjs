const SERVER_PARTS = ["core/", "store/", "config/", "runner/", "dispatch/", "github/", "api/", "actions/"];

/** What each part of src may import besides itself. Only cli may import anything. */
const MAY_IMPORT = {
  "core/": [],
  "store/": ["core/"],
  "config/": ["core/"],
  "runner/": ["core/"],
  "dispatch/": ["core/", "runner/"],
  "github/": ["core/", "config/", "runner/ports/runner\\.ts$", "api/(fields|requests)\\.ts$"],
  "api/": ["core/"],
  "actions/": ["core/", "api/"],
  "web/": ["core/", "api/"],
  "server/": SERVER_PARTS,
  "index\\.ts$": ["core/", "store/", "config/", "runner/", "dispatch/"],
  "rehearsal/": SERVER_PARTS,
  "fake-github/": [],
  "demo/": [...SERVER_PARTS, "server/", "fake-github/"],
};

const CORE_LAYERS = [
  ["tools"],
  ["text"],
  ["model"],
  ["ports"],
  ["rules"],
  ["door"],
  ["intake", "prompts", "views"],
  ["board"],
];

const RUNNER_LAYERS = [
  ["tools", "ports"],
  ["agent", "log", "sandbox"],
  ["git", "toolchains"],
  ["network"],
  ["process"],
  ["acp", "presets"],
  ["transcript"],
  ["stage"],
  ["cache"],
  ["workspace"],
  ["verify"],
  ["local"],
  ["remote"],
];

const GIT_LAYERS = [
  ["commands"],
  ["history", "lfs"],
  ["mirror"],
  ["content", "diff"],
  ["checkout", "push"],
  ["filling"],
  ["collect"],
];

const inSrc = (parts) => `^src/(${parts.join("|")})`;
const packages = (names) => `(^|/)node_modules/(@types/)?(${names})/`;
const forbid = (name, from, to) => ({ name, severity: "error", from, to });

/** Within `root`, a folder imports only itself and the layers before its own, and every file is in one of the folders. */
function layers(root, bottomUp) {
  const inFolders = (folders) => `^${root}(${folders.join("|")})/`;
  const stray = { path: `^${root}`, pathNot: inFolders(bottomUp.flat()) };
  return [
    ...bottomUp.flatMap((layer, height) =>
      layer.map((folder) =>
        forbid(
          `${root}${folder}-imports-only-downwards`,
          { path: inFolders([folder]) },
          { path: `^${root}`, pathNot: inFolders([folder, ...bottomUp.slice(0, height).flat()]) },
        ),
      ),
    ),
    // A file is either imported by another, or by none.
    forbid(`${root}file-has-no-layer`, {}, stray),
    {
      name: `${root}file-has-no-layer`,
      severity: "error",
      from: {},
      module: { ...stray, numberOfDependentsLessThan: 1 },
    },
  ];
}

module.exports = {
  forbidden: [
    forbid("no-cycles", {}, { circular: true }),
    // An import that is not resolved would slip past every other rule.
    forbid("no-unresolved", {}, { couldNotResolve: true }),
    ...Object.entries(MAY_IMPORT).map(([part, allowed]) =>
      forbid(
        `${part.match(/\w+/)}-direction`,
        { path: inSrc([part]) },
        { path: "^src/", pathNot: inSrc([part, ...allowed]) },
      ),
    ),
    forbid(
      "part-has-no-rule",
      { path: "^src/", pathNot: inSrc([...Object.keys(MAY_IMPORT), "cli/"]) },
      { path: "^src/" },
    ),
    ...layers("src/core/", CORE_LAYERS),
    ...layers("src/runner/", RUNNER_LAYERS),
    ...layers("src/runner/git/", GIT_LAYERS),
    forbid("core-does-no-io", { path: "^src/core/" }, { pathNot: ["^src/", packages("markdown-it|croner|diff")] }),
    forbid("sqlite-only-in-store", { pathNot: "^src/store/" }, { path: packages("better-sqlite3") }),
    forbid("octokit-only-in-github", { pathNot: "^src/github/" }, { path: packages("probot|octokit|@octokit") }),
  ],
  options: {
    // TypeScript 7 has no JavaScript API. swc reads the source as written, so type-only imports count.
    parser: "swc",
    // The cruiser does not ask swc for JSX. test/web/bundle.test.ts checks what these files bring into the page.
    exclude: "\\.tsx$",
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      mainFields: ["main", "types"],
      conditionNames: ["import", "node", "default", "types"],
    },
  },
};
