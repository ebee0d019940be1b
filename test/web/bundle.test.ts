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
    "src/core/model/card.ts",
    "src/core/model/feedback.ts",
    "src/core/model/lanes.ts",
    "src/core/model/roles.ts",
    "src/core/ports/overview-store.ts",
    "src/core/rules/commands/table.ts",
    "src/core/text/diff.ts",
    "src/core/text/invisible.ts",
    "src/core/text/long-quotes.ts",
    "src/core/text/moves.ts",
    "src/core/text/pasted.ts",
    "src/core/text/plain.ts",
    "src/core/text/transcript.ts",
    "src/core/tools/errors.ts",
    "src/core/tools/limits.ts",
    "src/core/views/narrate.ts",
  ]);
});
