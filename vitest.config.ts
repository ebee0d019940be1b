import { defineConfig } from "vitest/config";

export default defineConfig({
  // Or Vite warns of each source map in @actions/workflow-parser.
  logLevel: "error",
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // It imports JSON in a way that only a bundler can load.
    server: { deps: { inline: ["@actions/workflow-parser"] } },
  },
});
