import { createPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { describeNoteworthy, noteworthyIn } from "../../src/core/text/noteworthy.js";
import { lineAfter } from "../../src/runner/git/diff/lines.js";

const change = (path, before, after, more) => ({
  ...{ path, former_path: null, status: "modified", patch: createPatch(path, before, after) },
  ...more,
});
const told = (...files) => noteworthyIn(files).map(describeNoteworthy);

test.each([
  ["a.test.ts", "it('adds', () => {});\r\n", "adds"],
  ["a.test.ts", "it(\n  'adds',\n  f,\n);\n", "adds"],
  ["a.test.ts", "it.each([1, 2])('adds', f);\n", "adds"],
  ["a.test.ts", "it.each([\n  1,\n])('adds', f);\n", "adds"],
  ["a_test.go", "func (s *Suite) TestAdds() {\n}\n", "TestAdds"],
  ["spec/a_spec.rb", '  it "adds" do\n  end\n', "adds"],
  ["tests/test_a.py", "async def test_adds(db):\n    pass\n", "test_adds"],
  ["a_test.go", "func TestAdds(t *testing.T) {\n}\n", "TestAdds"],
  ["src/lib.rs", "#[test]\n#[should_panic]\nfn adds() {\n}\n", "adds"],
  ["src/test/java/ATest.java", '@Test\n@DisplayName("It adds")\nvoid adds() {\n}\n', "adds"],
  ["A.Tests/A.cs", "[Fact]\npublic void Adds() {\n}\n", "Adds"],
])("a test that is deleted from %s is named, and one that has only moved is not", (path, text, name) => {
  const deleted = change(path, `start\n${text}`, "start\n");
  expect(told(deleted)).toEqual([`It deletes or renames tests: \`${name}\` in \`${path}\`.`]);
  expect(
    told(deleted, change(path.replace(/(\w+\.\w+)$/, "other/$1").replace(/^a\.other.*/, "b.test.ts"), "", text)),
  ).toEqual([]);
});

test.each([
  ["a.test.ts", "it('adds', f);\n", "it.skip('adds', f);\n", "adds"],
  ["a.test.ts", "it('adds', f);\n", "xit('adds', f);\n", "adds"],
  ["a.test.ts", "it('adds', f);\n", "it.only('adds', f);\n", "adds"],
  ["a.test.ts", "it('adds', f);\n", "it('adds', { skip: true }, f);\n", "adds"],
  ["test_a.py", "def test_adds():\n", '@pytest.mark.skip(reason="slow")\ndef test_adds():\n', "test_adds"],
  ["a_test.go", "func TestA() {\n", 'func TestA() {\n\tt.Skip("slow")\n', 't.Skip("slow")'],
  ["src/lib.rs", "#[test]\nfn adds() {\n", "#[test]\n#[ignore]\nfn adds() {\n", "adds"],
  ["ATest.java", "@Test\nvoid adds() {\n", "@Test\n@Disabled\nvoid adds() {\n", "adds"],
])("a skip in %s is named: %j to %j", (path, before, after, name) => {
  expect(told(change(path, before, after))).toEqual([`It skips tests: \`${name}\` in \`${path}\`.`]);
  expect(told(change(path, after, before))).toEqual([]);
});

test("a test file that is renamed to no test's name is deleted, and code that only looks like a test is not told of", () => {
  expect(told(change("a.txt", "", "", { former_path: "a.test.js", status: "renamed" }))).toEqual([
    "It deletes test files: `a.test.js`.",
  ]);
  expect(told(change("tests/_z.py", "", "", { former_path: "tests/test_z.py", status: "renamed" }))).toHaveLength(1);
  expect(told(change("src/latest.js", "test('x', f);\n", "query({ skip: true });\n"))).toEqual([]);
});

test("a long list is cut, and counted", () => {
  const files = Array.from({ length: 25 }, (_, at) => change(`.github/workflows/${at}.yml`, "", "on: push\n"));
  expect(told(...files, change(".github/kanbounce.yml", "", "reviewer: null\n"))).toEqual([
    expect.stringMatching(/^It touches CI: .*9\.yml`, and 15 others\.$/),
    "It touches the board's settings: `.github/kanbounce.yml`.",
  ]);
});

test("a line that is kept is followed through any diff", () => {
  const edits = fc.array(fc.record({ isKept: fc.boolean(), added: fc.nat(3) }), { maxLength: 40 });
  fc.assert(
    fc.property(edits, fc.nat(3), (each, leading) => {
      const fresh = (count, at) => Array.from({ length: count }, (_, n) => `new ${at} ${n}\n`);
      const before = each.map((_, at) => `old ${at}\n`);
      const after = [
        ...fresh(leading, -1),
        ...each.flatMap(({ isKept, added }, at) => [...(isKept ? [before[at]] : []), ...fresh(added, at)]),
      ];
      const patch = createPatch("a", before.join(""), after.join(""));
      for (const [at, line] of before.entries())
        if (after.includes(line)) expect(lineAfter(patch, at + 1)).toBe(after.indexOf(line) + 1);
    }),
    { seed: 28 },
  );
});

test("a line that is rewritten keeps its place, and one that is deleted has none", () => {
  const patch = createPatch("a", "a\nb\nc\nd\n", "new\na\nB\nd\n");
  expect([1, 2, 3, 4, 90].map((line) => lineAfter(patch, line))).toEqual([2, 3, null, 4, 90]);
});
