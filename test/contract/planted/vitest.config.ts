import usual from "../../../vitest.config.js";

export default { ...usual, test: { ...usual.test, include: ["test/contract/planted/wrong-request.ts"] } };
