import { createHash, randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { openSite, shell } from "./site.js";

test("a job gets the template and the screenshot, and the server signs its work and puts it in LFS", async () => {
  const script = `cat > prompt.txt; cp "$(sed -n 's/.* is the file .\\(.*\\)..$/\\1/p' prompt.txt)" shot.bin`;
  const site = await openSite({
    profiles: { writer: shell(script, { runner: "actions" }) },
    files: { ".gitattributes": "*.bin filter=lfs\n", "pull_request_template.md": "## Why so" },
    defaults: { reviewer: null, sign_off: true, sign_commits: true },
    autoStart: true,
  });
  const [id, gif] = [randomUUID(), Buffer.from("GIF89a......")];
  site.repo.attachments.set(id, gif);
  const body = `![](${site.repo.site.url}/user-attachments/assets/${id})`;
  site.repo.label("maintainer", site.repo.openIssue("maintainer", { title: "Task", body }).number, "kanbounce");
  const { branch } = await site.reaches("acceptance");
  const oid = createHash("sha256").update(gif).digest("hex");
  expect(site.file("prompt.txt")).toContain("## Why so");
  expect(site.file("shot.bin")).toContain(`oid sha256:${oid}`);
  expect(site.repo.lfsObjects.get(oid)).toEqual(gif);
  expect(await site.git("cat-file", "commit", branch)).toMatch(/\ngpgsig .*\nSigned-off-by: /s);
}, 60_000);

test("a job's work that brings LFS to a repository has its files put there", async () => {
  const script = "echo '*.bin filter=lfs' > .gitattributes; echo large > a.bin";
  const profiles = { writer: shell(script, { runner: "actions" }) };
  const site = await openSite({ profiles, defaults: { reviewer: null }, autoStart: true });
  site.label();
  await site.reaches("acceptance");
  expect(site.file("a.bin")).toContain(`oid sha256:${createHash("sha256").update("large\n").digest("hex")}`);
}, 60_000);
