/** The call that reads a picture that an agent has saved. */

import type { OpenAPIHono } from "@hono/zod-openapi";
import { imageTypeOf } from "../core/text/images.js";
import { BoardError } from "../core/tools/errors.js";
import { CARD_PATH, fields, parameter, text, wholeNumber } from "./fields.js";
import { loggedRun } from "./log.js";
import { newRoutes, okAs } from "./openapi.js";
import type { Services } from "./services.js";

// An image element can send no header, so its session's proof comes here.
const QUERY = fields({ run: parameter(wholeNumber(1)), number: parameter(wholeNumber(1)), proof: parameter(text) });

/** Whatever an agent has put in the file, a browser shows it as an image or not at all. */
const INERT = {
  "content-security-policy": "default-src 'none'; sandbox",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "private, no-store",
};

export function pictureRoutes(services: Services): OpenAPIHono {
  return newRoutes().openapi(
    {
      method: "get",
      path: "/{id}/picture",
      operationId: "getPicture",
      summary: "Read a picture that a run has saved, by default the first of the last run",
      request: { params: CARD_PATH, query: QUERY },
      responses: okAs("image/*"),
    },
    async ({ req }) => {
      const { run: wanted, number = 1 } = req.valid("query");
      const { run } = loggedRun(services, req.valid("param").id, wanted);
      const bytes = run === null ? null : await services.readPicture(run, number);
      const type = bytes && imageTypeOf(bytes);
      if (!bytes || !type) throw new BoardError("not_found", `That run has no picture ${number}, or no longer.`);
      return new Response(bytes, { headers: { ...INERT, "content-type": `image/${type === "jpg" ? "jpeg" : type}` } });
    },
  );
}
