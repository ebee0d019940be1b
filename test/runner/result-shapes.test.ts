import { expect, test } from "vitest";
import { parseResult } from "../../src/runner/agent/result.js";

const read = (json) => parseResult(JSON.stringify(json)).result;

test("a block that is only a sentence is a block, and a denial is none", () => {
  expect(read({ blocked: "I need the password." }).blocked).toEqual({
    kind: "needs_input",
    reason: "I need the password.",
  });
  expect(read({ blocked: true, summary: "Half done." }).blocked.reason).toBe("Half done.");
  for (const blocked of [false, "", "No.", "none"]) expect(read({ blocked }).blocked).toBeUndefined();
});

test("a finding keeps its words, whatever it calls them", () => {
  const { findings } = read({
    findings: ["Injection.", { file: "a", message: "Null." }, { path: "b", body: "Typo." }],
  });
  expect(findings).toEqual([{ body: "Injection." }, { path: "a", body: "Null." }, { path: "b", body: "Typo." }]);
});

test.for([[7], ["7"], [["#7"]], [["Finding 7"]]])("`resolved` may be %j", ([resolved]) => {
  expect(read({ resolved }).resolved).toEqual([7]);
});
