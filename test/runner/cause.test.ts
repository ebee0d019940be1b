import { expect, test } from "vitest";
import { causeIn } from "../../src/runner/log/cause.js";
import { world } from "./world.js";

const scratch = { branch: null };
const MISSING = "The agent exited with code 1:\nError: Cannot find module 'left-pad'";

test.each([
  ["on standard error", ""],
  ["on standard output, with a warning on the other", "2>&1; code=$?; echo 'Warning: no colours' >&2; exit $code"],
])("a Node agent's missing module is named, %s", async (_, more) => {
  const w = world();
  const { error } = await w.run(`set +e; echo Starting; node -e 'require("left-pad")' ${more}`, scratch);
  expect(error).toBe(MISSING);
  expect(w.log()).toContain("    at ");
});

test.each([
  [
    "a long stack",
    "Error.stackTraceLimit = 3000; const f = (n) => (n ? f(n - 1) : null.x); f(2999)",
    /^TypeError: Cannot read[^\n]*$/,
  ],
  [
    "400 fields",
    'throw Object.assign(new Error("401 bad key"), Array(400).fill("an error of a header"))',
    /^Error: 401 bad key$/,
  ],
  [
    "its own cause",
    'throw new Error("No start", { cause: new Error("ENOENT") })',
    /^Error: No start\n\[cause\]: Error: ENOENT$/,
  ],
  ["more than is searched", 'fs.writeFileSync(process.env.T + "/said", "    at frame\\n".repeat(99_999))', /^$/],
])("an error of Node's with %s is told by whole lines", async (_, program, cause) => {
  const { error } = await world().run(`node -e '${program}'; cat "$T/said" >&2; exit 1`, scratch);
  expect(error.split("\n").slice(1).join("\n")).toMatch(cause);
});

test("a preset's plain lines count, and its events do not", async () => {
  const script = `echo 'Not logged in'; echo '{"type": "user", "text": "Error: of a tool"}'; exit 1`;
  const profile = { agent: "claude", model: null, command: ["sh", "-c", script, "sh"] };
  expect((await world().run("", { ...scratch, profile })).error).toBe("The agent exited with code 1:\nNot logged in");
});

test("a secret in the cause is hidden, on either stream", async () => {
  const w = world({ secrets: ["a-made-up-secret"] });
  expect((await w.run("echo 'error: bad key a-made-up-secret'; exit 1", scratch)).error).toMatch(
    /bad key \[redacted\]$/,
  );
});

const frames = (count) => "    at step (/app/lib/error.js:1:2)\n".repeat(count);

test.each([
  [
    "a long stack",
    `/app/a.js:3\n  throw new TypeError("x");\n  ^\n\nTypeError: x is not a function\n${frames(100)}\nNode.js v22.1.0\n`,
    "TypeError: x is not a function",
  ],
  [
    "an error's fields",
    `Error: connect ECONNREFUSED\n${frames(2)} {\n  errno: -111,\n  code: 'ECONNREFUSED',\n  error: true\n}\n`,
    "Error: connect ECONNREFUSED",
  ],
  [
    "Python",
    `Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n    import error\nModuleNotFoundError: No module named 'error'\n`,
    "ModuleNotFoundError: No module named 'error'",
  ],
  [
    "Java",
    `Exception in thread "main" java.lang.IllegalStateException: no key\n\tat A.main(A.java:3)\n\t... 4 more\n`,
    'Exception in thread "main" java.lang.IllegalStateException: no key',
  ],
  [
    "Go",
    "panic: no key\n\ngoroutine 1 [running]:\nmain.main()\n\t/app/main.go:4 +0x25\nexit status 2\n",
    "panic: no key",
  ],
  [
    "Rust",
    "thread 'main' panicked at src/main.rs:2:5:\nno key\nnote: run with `RUST_BACKTRACE=1`\n",
    "thread 'main' panicked at src/main.rs:2:5:\nno key",
  ],
  [
    "npm",
    "npm warn old\nnpm error code E404\nnpm error 404 Not Found - GET left-pad\nnpm error\nnpm error A complete log of this run can be found in: a.log\n",
    "npm error code E404\nnpm error 404 Not Found - GET left-pad",
  ],
  ["colours and CRLF", "Loading\r\n\u001b[31merror\u001b[0m: no key\r\nBye\r\n", "error: no key"],
  ["no word of a fault", "one\ntwo\nthree\nout of credit\n", "two\nthree\nout of credit"],
  ["nothing but frames", frames(3), ""],
])("the cause in %s", (_, printed, cause) => {
  expect([causeIn(printed, ""), causeIn("", printed)]).toEqual([cause, cause]);
});
