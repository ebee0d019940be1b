/** One small package for each kind of registry, as the files that the registry serves. Each can double a number. */

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { put } from "../runner/presets/bench.js";
import { tempFolder } from "../support/board.js";

const hash = (kind, data, encoding = "hex") => createHash(kind).update(data).digest(encoding);

/** What `script` prints in a folder that has `files`. */
function made(files, script) {
  const cwd = tempFolder();
  for (const [path, content] of Object.entries(files)) put(join(cwd, path), content);
  return execFileSync("sh", ["-ec", script], { cwd, stdio: "pipe", maxBuffer: 2 ** 28 });
}
const tarOf = (files) => made(files, "tar -cz *");
const zipOf = (files) => made(files, "zip -qrD .zip *; cat .zip");

export function npmPackage(origin, name = "twice") {
  const manifest = { name, version: "1.0.0" };
  const tarball = tarOf({ "package/package.json": manifest, "package/index.js": "module.exports = (n) => 2 * n;" });
  const path = `/${name}/-/${name.split("/").at(-1)}-1.0.0.tgz`;
  const integrity = `sha512-${hash("sha512", tarball, "base64")}`;
  const versions = {
    "1.0.0": { ...manifest, dist: { tarball: origin + path, integrity, shasum: hash("sha1", tarball) } },
  };
  const listing = { name, versions, "dist-tags": { latest: "1.0.0" }, time: { "1.0.0": "2020-01-01T00:00:00.000Z" } };
  const dependencies = { [name]: "1.0.0" };
  const packages = { "": { dependencies }, [`node_modules/${name}`]: { version: "1.0.0", integrity } };
  return {
    path,
    files: { [`/${name}`]: JSON.stringify(listing), [path]: tarball },
    project: {
      "package.json": JSON.stringify({ private: true, dependencies }),
      "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }),
    },
  };
}

/** What node-gyp asks nodejs.org for, made of this Node's own headers. */
export function nodeHeaders() {
  const name = `node-${process.version}`;
  const prefix = dirname(dirname(process.execPath));
  const tarball = made({}, `ln -s '${prefix}' ${name}; tar -cz --exclude=openssl ${name}/include/node`);
  const folder = `/download/release/${process.version}`;
  return {
    [`${folder}/${name}-headers.tar.gz`]: tarball,
    [`${folder}/SHASUMS256.txt`]: `${hash("sha256", tarball)}  ${name}-headers.tar.gz\n`,
  };
}

export function wheel() {
  const name = "twice-1.0-py3-none-any.whl";
  const contents = {
    "twice.py": "def twice(n):\n    return 2 * n\n",
    "twice-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: twice\nVersion: 1.0\n",
    "twice-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
  };
  const record = "twice-1.0.dist-info/RECORD";
  const archive = zipOf({
    ...contents,
    [record]: [...Object.keys(contents), record].map((path) => `${path},,\n`).join(""),
  });
  const path = `/files/${name}`;
  const page = `<!DOCTYPE html><a href="${path}#sha256=${hash("sha256", archive)}">${name}</a>`;
  return { path, files: { "/simple/twice/": page, [path]: archive } };
}

export function crate(origin) {
  const manifest = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;
  const archive = tarOf({
    "twice-1.0.0/Cargo.toml": manifest("twice"),
    "twice-1.0.0/src/lib.rs": "pub fn twice(n: i32) -> i32 { 2 * n }\n",
  });
  const entry = { name: "twice", vers: "1.0.0", deps: [], cksum: hash("sha256", archive), features: {}, yanked: false };
  const path = "/crates/twice/1.0.0/download";
  return {
    path,
    files: {
      "/index/config.json": JSON.stringify({ dl: `${origin}/crates` }),
      "/index/tw/ic/twice": JSON.stringify(entry),
      [path]: archive,
    },
    project: { "Cargo.toml": `${manifest("sums")}[dependencies]\ntwice = "1"\n` },
  };
}

export function goModule() {
  const [name, version] = ["example.com/twice", "v1.0.0"];
  const mod = `module ${name}\n`;
  const contents = {
    [`${name}@${version}/go.mod`]: mod,
    [`${name}@${version}/twice.go`]: "package twice\n\nfunc Of(n int) int { return 2 * n }\n",
  };
  const sumOf = (files) => {
    const lines = Object.entries(files).map(([path, text]) => `${hash("sha256", text)}  ${path}\n`);
    return `h1:${hash("sha256", lines.join(""), "base64")}`;
  };
  const base = `/${name}/@v/${version}`;
  return {
    path: `${base}.zip`,
    files: { [`${base}.info`]: `{"Version":"${version}"}`, [`${base}.mod`]: mod, [`${base}.zip`]: zipOf(contents) },
    project: {
      "go.mod": `module example.com/sums\n\ngo 1.19\n\nrequire ${name} ${version}\n`,
      "go.sum": `${name} ${version} ${sumOf(contents)}\n${name} ${version}/go.mod ${sumOf({ "go.mod": mod })}\n`,
    },
  };
}

const coordinates = (name) => `<groupId>example</groupId><artifactId>${name}</artifactId><version>1.0</version>`;

export const pomOf = (name, rest = "") =>
  `<project><modelVersion>4.0.0</modelVersion>${coordinates(name)}${rest}</project>`;

export function jar() {
  const source = "package example; public class Twice { public static int of(int n) { return 2 * n; } }";
  const base = "/example/twice/1.0/twice-1.0";
  const archive = made({ "Twice.java": source }, "javac -d . Twice.java; zip -qr .zip example; cat .zip");
  return {
    path: `${base}.jar`,
    files: { [`${base}.pom`]: pomOf("twice"), [`${base}.jar`]: archive },
    coordinates: coordinates("twice"),
  };
}

/** What a wrapper downloads, made of the installed Gradle. */
export const gradleDistribution = (program) =>
  made({}, `ln -s '${join(realpathSync(program), "../..")}' gradle; zip -qr0 .zip gradle; cat .zip`);

export function gem() {
  const spec = `Gem::Specification.new("twice", "1.0") { |s| s.summary = "x"; s.authors = ["x"]; s.files = ["lib/twice.rb"] }`;
  const files = { "twice.gemspec": spec, "lib/twice.rb": "def twice(n) = 2 * n\n" };
  const archive = made(files, "gem build twice.gemspec >&2; cat twice-1.0.gem");
  const info = `---\n1.0 |checksum:${hash("sha256", archive)}\n`;
  const versions = `created_at: 2020-01-01T00:00:00Z\n---\ntwice 1.0 ${hash("md5", info)}\n`;
  const path = "/gems/twice-1.0.gem";
  return { path, files: { "/versions": versions, "/info/twice": info, [path]: archive } };
}
