/** The proxy that the tests' board is behind. It passes nothing on: the scripted model answers for the hosts it knows. */

import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:tls";
import { certificates } from "../../support/certificates.js";

const HOSTS = [
  ...["api.anthropic.com", "api.openai.com", "chatgpt.com", "opencode.ai", "*.googleapis.com"],
  ...["api.deepseek.com", "*.example.test"],
];

const isKnown = (host) => HOSTS.some((known) => known === host || known === host.replace(/^[^.]+/, "*"));

async function start() {
  const { authority, ...identity } = certificates(HOSTS);
  const outside = { url: "", authority, model: null };
  const secure = createTlsServer(identity, (socket) => outside.model.server.emit("connection", socket));
  const proxy = createServer((request, response) => outside.model.server.emit("request", request, response));
  proxy.on("connect", ({ url }, socket) => {
    const [host, port] = url.split(":");
    socket.on("error", () => {});
    outside.model.tunnels.push(host);
    if (!isKnown(host)) return socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    (port === "443" ? secure : outside.model.server).emit("connection", socket);
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  outside.url = `http://127.0.0.1:${proxy.address().port}`;
  return outside;
}

let started = null;

/** There is one for all of a file's tests, since the gateway remembers its way to each provider. */
export async function outsideOf(model) {
  started ??= start();
  return Object.assign(await started, { model });
}
