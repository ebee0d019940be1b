/** It passes, and contract.test.ts expects its run to fail all the same. */

import { expect, test } from "vitest";
import { FakeGitHub } from "../../../src/fake-github/index.js";
import { folderWith } from "../../config/scratch.js";

test("the stand-in overlooks a misspelt parameter", async () => {
  const github = new FakeGitHub({ dir: folderWith({}) });
  const repo = github.createRepository("acme/widgets");
  const headers = { authorization: `token ${github.token("acme")}` };
  expect((await github.fetch(`${repo.apiUrl}/issues?lables=bug`, { headers })).status).toBe(200);
});
