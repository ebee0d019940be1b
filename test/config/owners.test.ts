import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig, parseRepoSettings } from "../../src/config/file.js";
import { notServed } from "../../src/core/rules/repos/owners.js";
import { folderWith } from "./scratch.js";

const ownersIn = (yaml) => loadConfig(join(folderWith({ "kanbounce.yml": yaml }), "kanbounce.yml")).owners;

test.each([
  ["concurrency: 1", null],
  ["owners:\n  # - acme", null],
  ["owners: acme", ["acme"]],
  ['\uFEFFowners:\r\n  - " ACME "\r\n  - acme\r\n  - mona_corp\r\n', ["ACME", "mona_corp"]],
  ['owners: ["@acme", globex/*, "007"]', ["acme", "globex", "007"]],
])("%j gives %j", (yaml, owners) => expect(ownersIn(yaml)).toEqual(owners));

test.each([
  ["owners: []", "is empty"],
  ["owners: [acme, acme/widgets]", "is a repository; write acme"],
  ["owners: acme/widgets", "is a repository; write acme"],
  ["owners: acme, globex", "is not one account"],
  ["owners: [007]", "put it in quotes"],
  ["owners: 42", "put it in quotes"],
  ["owners: [@acme]", "quote it"],
  ['owners: ["*"]', "is not the login"],
  ["owners: [https://github.com/acme]", "is not the login"],
  ['owners: [" "]', "is blank"],
  ["owners: { acme: true }", "is not a list of accounts"],
])("%j is refused: %s", (yaml, cause) => {
  expect(() => ownersIn(yaml)).toThrow(cause);
  expect(() => ownersIn(yaml)).toThrow("kanbounce.yml:1");
});

test("a repository cannot name owners", () => {
  expect(() => parseRepoSettings("owners: [globex]")).toThrow("unknown key");
});

test.each(["globex", "007", "1e3", "True", "null"])("the line that is offered for %s loads as it is", (account) => {
  const [, line] = notServed(account, ["acme"]).remedy.split("`");
  expect(ownersIn(line)).toEqual(["acme", account]);
});
