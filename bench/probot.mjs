/** The baseline for acknowledgements: Probot's own middleware and an empty handler. It stores and logs nothing. */

import { once } from "node:events";
import { createServer } from "node:http";
import { createNodeMiddleware, Probot } from "probot";
import { answer } from "./peer.mjs";

answer({
  async listen({ id, privateKey, webhookSecret, apiUrl }) {
    const probot = new Probot({ appId: id, privateKey, secret: webhookSecret, baseUrl: apiUrl, logLevel: "error" });
    const middleware = await createNodeMiddleware((app) => app.on("issue_comment.created", () => {}), { probot });
    const server = createServer(middleware).listen(0, "127.0.0.1");
    await once(server, "listening");
    return `http://127.0.0.1:${server.address().port}`;
  },
});
