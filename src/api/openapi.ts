/** What every call's declaration shares. From a declaration, the library both validates and describes the call. */
import querystring from "node:querystring";
import { OpenAPIHono, type RouteConfig, type z } from "@hono/zod-openapi";
import { clip } from "../core/text/plain.js";
import { BoardError } from "../core/tools/errors.js";
import { Problem } from "./answers.js";
import { notACardId } from "./card-id.js";
import { badInput } from "./requests.js";
import { checkValues, surrogatesAsNul } from "./values.js";

type Json<Schema> = { content: { "application/json": { schema: Schema } } };
type Answers<Status extends number, Schema> = Record<Status, Json<Schema> & { description: string }>;

const OTHERWISE = { default: { $ref: "#/components/responses/Problem" } };

export const newRoutes = (): OpenAPIHono =>
  new OpenAPIHono({
    defaultHook(result, { req }): void {
      if (result.success) return;
      if (result.target !== "param") throw badInput(result.error, "data" in result && result.data);
      checkValues({ id: querystring.unescape(surrogatesAsNul(new URL(req.url).pathname)) });
      throw new BoardError("not_found", notACardId(clip(req.param("id") ?? "", 60)));
    },
  });

const json = <Schema>(schema: Schema): Json<Schema> => ({ content: { "application/json": { schema } } });

/** An empty body is read as {}. */
export const jsonBody = <Schema extends z.ZodType>(schema: Schema): Json<Schema> & { required: boolean } => ({
  required: !schema.safeParse({}).success,
  ...json(schema),
});

export const ok = <Schema>(schema: Schema): Answers<200, Schema> => ({
  200: { description: "OK", ...json(schema) },
  ...OTHERWISE,
});

export const created = <Schema>(schema: Schema): Answers<201, Schema> => ({
  201: { description: "Created", ...json(schema) },
  ...OTHERWISE,
});

/** For a handler that makes its own `Response`, which the compiler cannot hold to a schema. */
export const okAs = (mediaType: string, schema?: z.ZodType): RouteConfig["responses"] => ({
  200: { description: "OK", content: { [mediaType]: { schema } } },
  ...OTHERWISE,
});

/** Serves the description of the app's calls. */
export function describeCalls(app: OpenAPIHono): void {
  const registry = app.openAPIRegistry;
  registry.register("Problem", Problem);
  registry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  registry.registerComponent("responses", "Problem", {
    description:
      "400 bad input, 401 no valid token, 403 not for this person, 404 not found, 409 refused by a rule of the board, " +
      "413 too large, 500 a fault, 503 unwell for now",
    content: { "application/problem+json": { schema: { $ref: "#/components/schemas/Problem" } } },
  });
  const info = {
    title: "kanbounce",
    version: "1",
    description: "A kanban board of coding agents.",
    license: { name: "MIT", identifier: "MIT" },
  };
  app.openapi(
    {
      method: "get",
      path: "/api/v1/openapi.json",
      operationId: "getOpenApi",
      summary: "Read this document",
      responses: okAs("application/json"),
    },
    () => Response.json(app.getOpenAPI31Document({ openapi: "3.1.0", info, security: [{ token: [] }] })),
  );
}
