/** The API as an OpenAPI 3.1 document. */
import { z } from "zod";
import { cardId, fields } from "../fields.js";
import { ANSWERS } from "./answers.js";
import { CALLS, type Call } from "./calls.js";

type Json = Record<string, unknown>;
type Schema = z.core.JSONSchema.JSONSchema;

const CARD_PATH = fields({ id: cardId });

const pointerTo = (name: string): string => `#/components/schemas/${name}`;

function inputOf(validator: z.ZodType): Schema {
  const { $schema, ...schema } = z.toJSONSchema(validator, { io: "input" });
  return schema;
}

/** The validator of an optional field takes null, which a URL or a header cannot hold. */
function withoutNull(schema: Schema): Schema {
  const { anyOf, type, ...rest } = schema;
  const [only, ...others] = anyOf?.filter((each) => each.type !== "null") ?? [];
  if (only && others.length === 0) return { ...only, ...rest };
  return Array.isArray(type) ? Object.assign(rest, { type: type.filter((each) => each !== "null") }) : schema;
}

function parameters(place: "path" | "query" | "header", validator: z.ZodObject | undefined): Json[] {
  return Object.entries(validator?.shape ?? {}).map(([name, field]) => {
    return { name, in: place, required: place === "path", schema: withoutNull(inputOf(field)) };
  });
}

function requestBody(validator: z.ZodType): Json {
  // An empty body is read as {}.
  return {
    required: !validator.safeParse({}).success,
    content: { "application/json": { schema: inputOf(validator) } },
  };
}

function operation({ name, route, summary, query, headers, body, status, answer, needsNoToken }: Call): Json {
  const content = answer.includes("/")
    ? { [answer]: {} }
    : { "application/json": { schema: { $ref: pointerTo(answer) } } };
  const all = [
    ...parameters("path", route.includes("{id}") ? CARD_PATH : undefined),
    ...parameters("query", query),
    ...parameters("header", headers),
  ];
  return {
    operationId: name,
    summary,
    security: needsNoToken && [],
    parameters: all.length > 0 ? all : undefined,
    requestBody: body && requestBody(body),
    responses: {
      [status ?? 200]: { description: status ? "Created" : "OK", content },
      default: { $ref: "#/components/responses/Problem" },
    },
  };
}

function answerSchemas(): Json {
  const named = z.registry<{ id: string }>();
  for (const [id, schema] of Object.entries(ANSWERS)) named.add(schema, { id });
  // As input, an object may have more fields, so a client that checks answers outlives a new one.
  const { schemas } = z.toJSONSchema(named, { io: "input", uri: pointerTo });
  return Object.fromEntries(Object.entries(schemas).map(([name, { $schema, $id, ...schema }]) => [name, schema]));
}

export function describeApi(): Json {
  const paths: Record<string, Json> = {};
  for (const call of CALLS) {
    const [method, path] = call.route.split(" ") as [string, string];
    paths[path] = { ...paths[path], [method]: operation(call) };
  }
  return {
    openapi: "3.1.0",
    info: {
      title: "kanbounce",
      version: "1",
      description: "A kanban board of coding agents.",
      license: { name: "MIT", identifier: "MIT" },
    },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Problem: {
          description:
            "400 bad input, 401 no valid token, 404 not found, 409 refused by a rule of the board, " +
            "413 too large, 500 a fault, 503 unwell for now",
          content: { "application/problem+json": { schema: { $ref: pointerTo("Problem") } } },
        },
      },
      schemas: answerSchemas(),
    },
  };
}
