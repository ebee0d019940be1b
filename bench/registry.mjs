/** An npm registry of made-up packages, in a process of its own. */

import { execFileSync } from "node:child_process";
import { hash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { answer } from "./peer.mjs";

const FILES = 20;
const FILE_BYTES = 4000;
const VERSION = "1.0.0";

const answers = new Map();
let downloads = 0;

function pack(folder, name) {
  mkdirSync(join(folder, "package/lib"), { recursive: true });
  writeFileSync(join(folder, "package/package.json"), JSON.stringify({ name, version: VERSION, main: "lib/0.js" }));
  for (let file = 0; file < FILES; file++) {
    const filler = randomBytes(FILE_BYTES / 8).toString("hex");
    writeFileSync(join(folder, `package/lib/${file}.js`), `exports.name = "${name}";\n${`// ${filler}\n`.repeat(4)}`);
  }
  return execFileSync("tar", ["-cz", "-C", folder, "package"]);
}

answer({
  /** Returns its address, and the manifest and lock file of a project that needs every package. */
  async publish(folder, count) {
    const server = createServer(({ url }, response) => {
      if (url.endsWith(".tgz")) downloads += 1;
      response.writeHead(answers.has(url) ? 200 : 404).end(answers.get(url));
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${server.address().port}`;
    const [dependencies, packages] = [{}, {}];
    for (let index = 0; index < count; index++) {
      const name = `part-${index}`;
      const [path, tarball] = [`/${name}/-/${name}-${VERSION}.tgz`, pack(folder, name)];
      answers.set(path, tarball);
      dependencies[name] = VERSION;
      const integrity = `sha512-${hash("sha512", tarball, "base64")}`;
      packages[`node_modules/${name}`] = { version: VERSION, resolved: url + path, integrity };
    }
    const manifest = { name: "widgets", dependencies };
    return { url, manifest, lock: { name: "widgets", lockfileVersion: 3, packages: { "": manifest, ...packages } } };
  },
  /** Those since the last call. */
  takeDownloads() {
    const count = downloads;
    downloads = 0;
    return count;
  },
});
