import * as graphql from "./graphql.js";
import * as rest from "./rest.js";

function problemsOf(example) {
  const judge = example.path === "/graphql" && (example.status ?? 200) === 200 ? graphql : rest;
  try {
    return example.kind === "request" ? judge.requestProblems(example) : judge.answerProblems(example);
  } catch (error) {
    return [error.message];
  }
}

/** One line for each distinct breach, with the first test file that showed it. */
export function breachesIn(examples) {
  const files = new Map();
  for (const example of examples) {
    const route = `${example.method} ${rest.operationFor(example)?.template ?? example.path}`;
    for (const problem of problemsOf(example)) {
      const breach = `${example.kind} of ${route}: ${problem}`;
      if (!files.has(breach)) files.set(breach, example.file);
    }
  }
  return [...files].map(([breach, file]) => `${breach} (${file})`);
}
