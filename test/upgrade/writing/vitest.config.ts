import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["test/upgrade/writing/**/*.home.ts"], testTimeout: 300_000 } });
