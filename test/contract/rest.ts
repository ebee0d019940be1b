/** Judges REST calls by @octokit/openapi. */

import { checkAnswer, checkBody, checkParameter, resolved, spec } from "./schemas.js";

const JSON_TYPE = "application/json";
/** GitHub's own links name a repository so. It is not described, so the product may not ask for it. */
const BY_ID = /^\/repositories\/\d+/;
const ERRORS = { 422: spec.components.schemas["validation-error"], other: spec.components.schemas["basic-error"] };

const OPERATIONS = Object.entries(spec.paths)
  .flatMap(([template, methods]) =>
    Object.entries(methods).map(([method, operation]) => {
      const parameters = (operation.parameters ?? []).map(resolved);
      const spans = (name) => parameters.some((each) => each.name === name && each["x-multi-segment"]);
      const names = [...template.matchAll(/\{(.+?)\}/g)].map(([, name]) => name);
      const pattern = new RegExp(
        `^${template.replace(/\{(.+?)\}/g, (_, name) => (spans(name) ? "(.+)" : "([^/]+)"))}$`,
      );
      const fixed = template.replace(/\{.+?\}/g, "").length;
      return { ...operation, method: method.toUpperCase(), template, parameters, names, pattern, fixed };
    }),
  )
  // So that /issues/comments is not taken for the issue "comments".
  .sort((a, b) => b.fixed - a.fixed);

export const operationFor = ({ method, path }) =>
  OPERATIONS.find((operation) => operation.method === method && operation.pattern.test(path));

function parameterProblems({ parameters, names, pattern }, { path, query }) {
  const [, ...inPath] = pattern.exec(path);
  const given = [
    ...names.map((name, at) => ["path", name, decodeURIComponent(inPath[at])]),
    ...query.map(([name, value]) => ["query", name, value]),
  ];
  const missing = parameters.filter((each) => each.required && !given.some(([, name]) => name === each.name));
  return [
    ...missing.map(({ name }) => `the parameter ${name} is missing`),
    ...given.flatMap(([place, name, value]) => {
      const described = parameters.find((each) => each.in === place && each.name === name);
      if (!described) return `there is no parameter ${name}`;
      return checkParameter(described.schema, value).map((problem) => `the parameter ${name} ${problem}`);
    }),
  ];
}

function bodyProblems({ requestBody }, { body }) {
  if (body === undefined) return requestBody?.required ? ["the body is missing"] : [];
  const schema = requestBody?.content[JSON_TYPE]?.schema;
  return schema ? checkBody(schema, body) : ["it takes no body"];
}

export function requestProblems(request) {
  const operation = operationFor(request);
  if (!operation) return ["GitHub has no such route"];
  return [...parameterProblems(operation, request), ...bodyProblems(operation, request)];
}

export function answerProblems(answer) {
  const { status, body } = answer;
  if (status >= 500) return [body?.message ?? "the stand-in broke"];
  // Any call may be refused, and any read be unchanged, though few routes say so.
  if (status >= 400) return checkAnswer(ERRORS[status] ?? ERRORS.other, body);
  if (status === 304) return [];
  // All that is under a transferred issue is redirected, though only the issue's own route says so.
  if ((status === 301 || status === 307) && /\/issues\/\d+/.test(answer.path)) return checkAnswer(ERRORS.other, body);
  const operation = operationFor({ ...answer, path: answer.path.replace(BY_ID, "/repos/owner/name") });
  if (!operation) return ["GitHub has no such route"];
  const described = resolved(operation.responses[status]);
  if (!described) return [`GitHub never answers ${status}`];
  if (body === undefined) return [];
  const schema = described.content?.[JSON_TYPE]?.schema;
  return schema ? checkAnswer(schema, body) : ["GitHub sends no body"];
}
