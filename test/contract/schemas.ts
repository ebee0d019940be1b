/** Makes GitHub's OpenAPI 3.0 schemas into validators. */

import { readFileSync } from "node:fs";
import Ajv from "ajv";

export const spec = JSON.parse(readFileSync("node_modules/@octokit/openapi/generated/api.github.com.json", "utf8"));

// The description's one known mistake: an outdated comment has `line: null`, as it says itself of webhooks.
for (const name of ["pull-request-review-comment", "review-comment"])
  spec.components.schemas[name].properties.line.nullable = true;

export const resolved = (node) =>
  node?.$ref
    ? resolved(
        node.$ref
          .split("/")
          .slice(1)
          .reduce((at, name) => at[name], spec),
      )
    : node;

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]));

/** One object in place of the parts of an `allOf`, each of which would refuse the others' fields. */
function merged({ allOf, ...own }) {
  const parts = [...allOf.map(resolved).map((part) => (part.allOf ? merged(part) : part)), own];
  return {
    ...Object.assign({}, ...parts),
    properties: Object.assign({}, ...parts.map(({ properties }) => properties)),
    required: parts.flatMap(({ required }) => required ?? []),
  };
}

/** A field that is not described is an error, since GitHub would ignore it in a request and never send it. */
function converted(given, isAnswer) {
  if (typeof given !== "object") return given;
  if (given.$ref) return { $ref: `github#/definitions/${given.$ref.split("/").at(-1)}` };
  const { nullable, discriminator: _, example: __, ...schema } = given.allOf ? merged(given) : given;
  const convert = (each) => converted(each, isAnswer);
  for (const key of ["items", "additionalProperties", "not"]) schema[key] &&= convert(schema[key]);
  for (const key of ["oneOf", "anyOf"]) schema[key] &&= schema[key].map(convert);
  schema.properties &&= mapValues(schema.properties, convert);
  if (Object.keys(schema.properties ?? {}).length > 0) schema.additionalProperties ??= false;
  // The stand-in sends only the fields that an App reads, and without the others several choices may fit.
  if (isAnswer) Object.assign(schema, { required: undefined, oneOf: undefined, anyOf: schema.anyOf ?? schema.oneOf });
  return nullable ? { if: { type: "null" }, else: schema } : schema;
}

const FORMATS = {
  "date-time": /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$/,
  uri: (text) => URL.canParse(text),
};

/** Returns a function from a schema and a value to what is wrong with that value. */
function checker({ isAnswer = false, coerceTypes = false }) {
  const ajv = new Ajv({
    ...{ strict: false, validateSchema: false, logger: false, allErrors: true, inlineRefs: false },
    ...{ formats: FORMATS, coerceTypes },
  });
  ajv.addSchema({ definitions: mapValues(spec.components.schemas, (each) => converted(each, isAnswer)) }, "github");
  const compiled = new Map();
  return (schema, value) => {
    if (!compiled.has(schema)) compiled.set(schema, ajv.compile(converted(schema, isAnswer)));
    const validate = compiled.get(schema);
    if (validate(value)) return [];
    return validate.errors
      .filter(({ keyword }) => keyword !== "if")
      .map(({ instancePath, message, params }) =>
        `${instancePath.replace(/\/\d+/g, "/*")} ${message} ${params.additionalProperty ?? ""}`.trim(),
      );
  };
}

export const checkBody = checker({});
export const checkParameter = checker({ coerceTypes: true });
export const checkAnswer = checker({ isAnswer: true });
