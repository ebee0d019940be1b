import { generateKeyPairSync } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Secrets, secretsIn } from "../../src/runner/log/secrets.js";
import { world } from "./world.js";

const KEY = "made/up+kéy value";
const TOKEN = `ghs_${"a1".repeat(18)}`;
const withKey = () =>
  world({ variables: { MODEL_KEY: KEY, NODE_ENV: "production" }, profile: { env: ["MODEL_KEY", "NODE_ENV"] } });

test.each([
  ["MODEL_API_KEY", "plain words", ["plain words"]],
  ["ANYTHING", "sk-abcdefghijklmnopqrst", ["sk-abcdefghijklmnopqrst"]],
  ["ANYTHING", "f00d".repeat(8), ["f00d".repeat(8)]],
  ["DATABASE_URL", "postgres://app:open-sesame@db/app", ["open-sesame"]],
  ["NODE_ENV", "production", []],
  ["MODEL", "claude-sonnet-4-5-20250929", []],
  ["TOKEN_URL", "https://example.com/oauth/token", []],
  ["GOOGLE_APPLICATION_CREDENTIALS", "/srv/keys/agent.json", []],
  ["MAX_OUTPUT_TOKENS", "10000000", []],
])("%s=%s holds the secrets %j", (name, value, secrets) => {
  expect(secretsIn(name, value)).toEqual(secrets);
});

test("a stream is redacted the same wherever it is cut", () => {
  const secrets = new Secrets([KEY, `${KEY} and more`]);
  const pieces = fc.array(fc.constantFrom(KEY, `${TOKEN} `, " and more", "made/up", "ghs_", "é\n", "g"));
  fc.assert(
    fc.property(pieces, fc.integer({ min: 1, max: 50 }), (parts, size) => {
      const bytes = Buffer.from(parts.join(""));
      const passed = [];
      const sink = secrets.stream((chunk) => passed.push(chunk));
      for (let at = 0; at < bytes.length; at += size) sink.write(bytes.subarray(at, at + size));
      sink.end();
      const text = Buffer.concat(passed).toString();
      expect(text).toBe(secrets.redact(parts.join("")));
      for (const secret of [KEY, TOKEN]) expect(text).not.toContain(secret);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a private key is found when it is indented or escaped, and another key is not", () => {
  const pem = () => generateKeyPairSync("ed25519").privateKey.export({ type: "pkcs8", format: "pem" });
  const [key, other] = [pem(), pem()];
  const secrets = new Secrets([key]);
  for (const form of [key.replaceAll("\n", "\r\n  "), JSON.stringify(key)]) {
    expect(secrets.redact(form)).not.toContain(key.split("\n")[1]);
  }
  expect(secrets.redact(other)).toBe(other);
});

test("logs, errors and results are redacted", { tags: "main" }, async () => {
  const w = withKey();
  const failed = await w.run(`echo "$MODEL_KEY $NODE_ENV ${TOKEN}" >&2; exit 1`);
  expect(failed.error).toBe("The agent exited with code 1:\n[redacted] production [redacted]");
  expect(w.log()).toBe("[redacted] production [redacted]\n");
  const { result } = await w.run(`printf '{"findings":[{"body":"%s"}]}' "$MODEL_KEY" > "$KANBOUNCE_RESULT"`);
  expect(result).toEqual({ findings: [{ body: "[redacted]" }] });
});

test.each([
  ['echo "$MODEL_KEY" > "sub/my notes"', "in sub/my notes."],
  ['{ head -c 300000 /dev/zero; echo "$MODEL_KEY"; } > binary', "in binary."],
  ['echo "$MODEL_KEY" > gone; git add gone; git commit -qm add; git rm -q gone; touch b', "in gone."],
  ['touch b; git add b; git commit -qm "$MODEL_KEY"', "message"],
  ['mkdir made; echo x > "$MODEL_KEY"', "name of a file"],
  [`touch ${TOKEN}`, "name of a file"],
])("a secret is named, and is in no commit that is kept or pushed: %s", async (script, where) => {
  const w = withKey();
  const { faults, notes, work } = await w.run(`touch wanted; ${script}`);
  const told = [...faults, ...notes].join();
  expect(told).toContain(where);
  const stored = "GIT_OBJECT_DIRECTORY=../home/cards/1/objects git cat-file --batch-all-objects --batch | tr -d '\\0'";
  expect(w.sh(stored)).not.toContain(KEY);
  await w.publish("rm -f ghs_*", { kept: work });
  expect(w.files()).toContain("wanted");
  for (const secret of [KEY, TOKEN])
    expect(told + w.sh("git log -p --text card/1 | tr -d '\\0'")).not.toContain(secret);
});

test("a file may be edited though the base already had a token in it", async () => {
  const w = withKey();
  w.sh(`echo ${TOKEN} > fixture; git add .; git commit -qm fixture`);
  expect((await w.publish("echo $NODE_ENV >> fixture")).kind).toBe("pushed");
});

test.each([
  ["JavaScript", String.raw`a/\"é\"&\\secret`],
  ["Python", String.raw`a/\"\u00e9\"&\\secret`],
  ["Go", String.raw`a/\"é\"\u0026\\secret`],
  ["PHP", String.raw`a\/\"\u00e9\"&\\secret`],
])("a secret is found in JSON from %s, and when an agent puts that in its own", (_, printed) => {
  const secrets = new Secrets(['a/"é"&\\secret']);
  expect(secrets.redact(printed)).toBe("[redacted]");
  expect(secrets.redact(JSON.stringify({ output: printed }))).toBe('{"output":"[redacted]"}');
});

test("the board's secrets, a key in a variable's JSON and one in an MCP server's url are kept out of the log", async () => {
  const profile = { env: ["SETTINGS"], mcp_servers: { docs: { url: "https://mcp.example.com/?key=in-the-url" } } };
  const w = world({ secrets: ["of-the-board"], variables: { SETTINGS: '{"apiKey":"in-the-settings"}' }, profile });
  await w.run("echo of-the-board in-the-settings in-the-url");
  expect(w.log()).toBe("[redacted] [redacted] [redacted]\n");
});
