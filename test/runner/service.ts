import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";

/** A server of the test's own on loopback. As a proxy it hears each call, and passes none on. */
export async function service(answer = (_request, response) => response.end("hello")) {
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(request.url);
    answer(request, response);
  });
  server.on("connect", (request, socket) => {
    heard.push(request.url);
    socket.on("error", () => {}).end("HTTP/1.1 200 OK\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return { heard, port, host: `127.0.0.1:${port}`, url: `http://127.0.0.1:${port}` };
}
