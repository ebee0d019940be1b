import usual from "../../../vitest.config.js";

// With its projects, the whole suite would run.
const { projects: _projects, ...test } = usual.test;

export default { ...usual, test: { ...test, include: ["test/contract/planted/wrong-request.ts"] } };
