import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** Real agent programs and toolchains, a browser, the size limits and the soak. */
const LONG = [
  "test/runner/presets/real-*.test.ts",
  "test/web/!(reads|bundle).test.ts",
  "test/projects/*.test.ts",
  "test/limits/**/*.test.ts",
  "test/soak/**/*.test.ts",
];

/** Their tests start git some hundred times, or whole servers, or play many seeds. `npm test` has those tagged "main". */
const SLOW = [
  "test/actions/{action,steering}.test.ts",
  "test/api/diff{,-since}.test.ts",
  "test/core/{door,guard}.test.ts",
  "test/{contract,demo,rehearsal,simulation,upgrade}/*.test.ts",
  "test/github/!(api|calls|images|loop).test.ts",
  "test/package/examples.test.ts",
  "test/runner/{acp,conformance,content,git,recovery,setup,wandering,work}.test.ts",
  "test/runner/{verify,proof,caches,services,toolchains,lingering,secrets}.test.ts",
  "test/runner/remote/!(workflow).test.ts",
  "test/server/{doctor,doctor-projects,lifecycle,owners,reload,storage}.test.ts",
];

/** They replace a module, or how the process reaches the network. */
const APART = [
  "test/github/api.test.ts",
  "test/package/openapi.test.ts",
  "test/runner/{discard,macos,network}.test.ts",
  "test/server/{behind-proxy,doctor-gateway,people}.test.ts",
];

export default defineConfig({
  // Or Vite warns of each source map in @actions/workflow-parser.
  logLevel: "error",
  test: {
    maxWorkers: availableParallelism(),
    // These check all calls to the stand-in GitHub, and its answers, against GitHub's own descriptions.
    setupFiles: ["test/contract/record.ts"],
    globalSetup: ["test/contract/verdict.ts"],
    tags: [{ name: "main", description: "The main story of a feature whose other tests are slow" }],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // It imports JSON in a way that only a bundler can load.
    server: { deps: { inline: ["@actions/workflow-parser"] } },
    projects: [
      // Loading the server takes longer than most files' tests, so a worker does it once.
      {
        extends: true,
        test: { name: "quick", include: ["test/**/*.test.ts"], exclude: [...LONG, ...SLOW, ...APART], isolate: false },
      },
      { extends: true, test: { name: "apart", include: APART } },
      { extends: true, test: { name: "slow", include: SLOW, isolate: false } },
      { extends: true, test: { name: "long", include: LONG } },
    ],
  },
});
