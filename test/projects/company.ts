/** A company's network on loopback: its proxy inspects TLS, answers for the hosts itself, and passes nothing on. */

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { PROXY_VARIABLES } from "../../src/runner/tools/environment.js";
import { put } from "../runner/presets/bench.js";
import { tempFolder } from "../support/board.js";
import { certificates } from "../support/certificates.js";
import { linkToolchains } from "./tools.js";

/** No resolver knows it, so only a call that comes through the board's proxy gets there. */
const HOST = "mirror.invalid";
export const [MIRROR, PLAIN_MIRROR] = [`https://${HOST}`, `http://${HOST}`];

/** `files` are the mirror's by path, `folder` has more of them, and `sites` has other hosts' files. */
export async function company({ files, folder = null, sites = {} }) {
  const hosts = { [HOST]: files, ...sites };
  const { authority, ...identity } = certificates(Object.keys(hosts));
  const served = [];
  const logins = [];
  const inFolder = (path) =>
    folder && statSync(join(folder, path), { throwIfNoEntry: false })?.isFile() && readFileSync(join(folder, path));

  function answer({ url, headers }, response) {
    const { hostname, pathname } = new URL(url, `http://${headers.host}`);
    const path = pathname.replace(/%2f/gi, "/").replace(/%40/g, "@");
    const body = hosts[hostname]?.[path] ?? (hostname === HOST && inFolder(path));
    if (headers.authorization) logins.push(headers.authorization);
    if (!body) return response.writeHead(404).end();
    served.push(hostname === HOST ? path : hostname + path);
    const type = path.endsWith("/") ? "text/html" : body[0] === "{" ? "application/json" : "application/octet-stream";
    // As the public registries do, or npm and pip would ask again.
    if (/\.(tgz|whl)$/.test(path)) response.setHeader("cache-control", "max-age=365000000, immutable");
    // Bundler takes the tag for a checksum.
    const etag = `"${createHash("md5").update(body).digest("hex")}"`;
    response.writeHead(200, { "content-type": type, "content-length": Buffer.byteLength(body), etag }).end(body);
  }

  const [proxy, secure] = [createServer(answer), createTlsServer(identity, answer)];
  const sockets = new Set();
  proxy.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  proxy.on("connect", ({ url }, socket) => {
    const [host, port] = url.split(":");
    if (!hosts[host]) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    (port === "443" ? secure : proxy).emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  for (const name of PROXY_VARIABLES)
    vi.stubEnv(name, /^no_/i.test(name) ? "127.0.0.1" : `http://127.0.0.1:${proxy.address().port}`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    proxy.close();
    for (const socket of sockets) socket.destroy();
  });

  /** The home of the server's user, which no run sees, with `ca.pem` and `settings` in it. */
  function operator(settings) {
    const home = tempFolder();
    for (const [path, text] of Object.entries({ "ca.pem": authority, ...settings }))
      put(join(home, path), text.replaceAll("$HOME", home));
    linkToolchains(home);
    return home;
  }
  return { served, logins, operator };
}
