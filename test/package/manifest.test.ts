import { readdirSync, readFileSync } from "node:fs";
import { build } from "esbuild";
import { expect, test } from "vitest";

const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const manifest = readJson("package.json");

test("dependencies are exactly the packages that the server's code imports", async () => {
  // The page is bundled, so what it imports is needed only to build it.
  const entryPoints = readdirSync("src", { recursive: true }).flatMap((path) =>
    /^(?!web\/).*\.ts$/.test(path) ? `src/${path}` : [],
  );
  const { metafile } = await build({ entryPoints, outdir: "unwritten", write: false, metafile: true });
  const imported = Object.values(metafile.outputs)
    .flatMap(({ imports }) => imports.map(({ path }) => path))
    .flatMap((path) => (/^(\.|node:)/.test(path) ? [] : /^(@[^/]+\/)?[^/]+/.exec(path)[0]));
  expect([...new Set(imported)].sort()).toEqual(Object.keys(manifest.dependencies).sort());
});

test("allowScripts decides on each install script, and allows only the SQLite addon's", () => {
  const scripted = Object.entries(readJson("package-lock.json").packages)
    .filter(([path, { hasInstallScript, optional }]) => path && hasInstallScript && !optional)
    .map(([path]) => path.split("node_modules/").at(-1));
  expect(manifest.allowScripts).toEqual(Object.fromEntries(scripted.map((name) => [name, name === "better-sqlite3"])));
});

test.each(["package-lock.json", ".ci/agents/package-lock.json"])("%s names no registry", (path) => {
  expect(Object.values(readJson(path).packages).flatMap(({ resolved }) => resolved ?? [])).toEqual([]);
});
