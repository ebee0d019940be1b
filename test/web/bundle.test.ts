import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, test } from "vitest";

test("the page takes no code from the server's side but wording and tables", async () => {
  const absWorkingDir = fileURLToPath(new URL("../..", import.meta.url));
  const { metafile } = await build({
    absWorkingDir,
    entryPoints: ["src/web/app.tsx"],
    bundle: true,
    write: false,
    metafile: true,
  });
  expect(
    Object.keys(metafile.inputs)
      .filter((path) => /^src\/(?!web\/)/.test(path))
      .sort(),
  ).toEqual([
    "src/api/card-id.ts",
    "src/core/commands/table.ts",
    "src/core/diffs/invisible.ts",
    "src/core/diffs/view.ts",
    "src/core/errors.ts",
    "src/core/lanes.ts",
    "src/core/limits.ts",
    "src/core/model.ts",
    "src/core/roles.ts",
    "src/core/text.ts",
    "src/core/transcript.ts",
    "src/core/views/narrate.ts",
    "src/core/views/overview-store.ts",
    "src/core/words/long-quotes.ts",
  ]);
});
