/** Judges GraphQL operations by @octokit/graphql-schema. */

import { readFileSync } from "node:fs";
import { buildClientSchema, executeSync, getOperationAST, getVariableValues, parse, validate } from "graphql";

const introspection = JSON.parse(readFileSync("node_modules/@octokit/graphql-schema/schema.json", "utf8"));
const schema = buildClientSchema(introspection.data ?? introspection, { assumeValid: true });

const messages = (errors = []) => errors.map(({ message }) => message);

export function requestProblems({ body: { query, variables = {} } }) {
  const document = parse(query);
  const { variableDefinitions } = getOperationAST(document);
  return messages([
    ...validate(schema, document),
    ...(getVariableValues(schema, variableDefinitions, variables).errors ?? []),
  ]);
}

/** An answer need not name its type, so any is taken that the query has a fragment for. */
function typeResolver(value, _context, { fieldNodes: [field] }, abstract) {
  const named = field.selectionSet.selections.find(({ typeCondition }) => typeCondition)?.typeCondition.name.value;
  const types = schema.getPossibleTypes(abstract);
  const fits = (type) => [type, ...type.getInterfaces()].some(({ name }) => name === (value.type ?? named));
  return (types.find(fits) ?? types[0]).name;
}

function fieldResolver(source, _arguments, _context, { path: { key } }) {
  if (!(key in source)) throw new Error(`the field ${key} is missing`);
  return source[key];
}

/** Runs the operation over the answer, which shows a missing field or one of the wrong type. */
export function answerProblems({ operation, body }) {
  if (!body.data) return body.errors?.length > 0 ? [] : ["it has neither data nor errors"];
  const run = { document: parse(operation.query), variableValues: operation.variables, rootValue: body.data };
  return messages(executeSync({ schema, ...run, fieldResolver, typeResolver }).errors);
}
