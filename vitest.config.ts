import { defineConfig } from "vitest/config";

export default defineConfig({
  // Or Vite warns of each source map in @actions/workflow-parser.
  logLevel: "error",
  test: {
    include: ["test/**/*.test.ts"],
    // These check all calls to the stand-in GitHub, and its answers, against GitHub's own descriptions.
    setupFiles: ["test/contract/record.ts"],
    globalSetup: ["test/contract/verdict.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // It imports JSON in a way that only a bundler can load.
    server: { deps: { inline: ["@actions/workflow-parser"] } },
  },
});
