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

test.for([
  [
    { path: "a", line: "7-9", title: "Null.", description: "It crashes." },
    [{ path: "a", line: 7, body: "Null.\n\nIt crashes." }],
  ],
  [[{ path: "a", body: "", text: "Null." }], [{ path: "a", body: "Null." }]],
  [[{ path: "a", line: 7, body: " " }], []],
])("the findings %j are read as %j", ([findings, expected]) => {
  expect(read({ findings }).findings).toEqual(expected);
});

test("`resolved` may be a list in words", () => {
  expect(read({ resolved: "2, #3" }).resolved).toEqual([2, 3]);
});

test.for([[7], ["7"], [["#7"]], [["Finding 7"]], [[{ id: 7 }]]])("`resolved` may be %j", ([resolved]) => {
  expect(read({ resolved }).resolved).toEqual([7]);
});

test("a key that is not known gets a note, at any depth, unless it is null", () => {
  const json = { question: "Which name?", pr: { title: "A", text: "B" }, other: null, constructor: 1 };
  expect(parseResult(JSON.stringify(json))).toEqual({
    result: { pr: { title: "A" } },
    dropped: ["pr.text", "question", "constructor"].map(
      (key) => `${key} was dropped from its result: no such key is known.`,
    ),
  });
});
