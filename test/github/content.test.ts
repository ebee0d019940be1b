/** The real runner against the stand-in, with shell scripts for agents. */

import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { serverSettings } from "../../src/config/server.js";
import { pointerText } from "../../src/runner/git/lfs/pointers.js";
import { examine } from "../../src/server/doctor/examine.js";
import { startServer } from "../../src/server/server.js";
import { eventually, realScene } from "../server/real-server.js";

vi.setConfig({ testTimeout: 90_000 });

const PNG = Buffer.from("89504e470d0a1a0a0000", "hex");
const ROLES = { roles: { maintainer: "read" } };
const LFS = { ".gitattributes": "*.bin filter=lfs diff=lfs merge=lfs -text\n" };
const modules = (urls) =>
  Object.entries(urls)
    .map(([path, url]) => `[submodule "${path}"]\r\n path = ${path}\r\n url = ${url}\r\n`)
    .join("");
const pin = (repo) => ({ commit: repo.branchHead("main") });

function inLfs(repo, text) {
  const oid = createHash("sha256").update(text).digest("hex");
  repo?.lfsObjects.set(oid, Buffer.from(text));
  return pointerText({ oid, size: text.length });
}

async function scene(script = "") {
  const s = await realScene({ agent: `set -e; cat > "$0/prompt"; cp "$KANBOUNCE_BRIEF" "$0/brief"; ${script}` });
  const read = (name) => readFileSync(join(s.root, name), "utf8");
  let board = null;
  async function label(body = "Do it.") {
    if (!board) {
      const server = await startServer(serverSettings(s.env), {
        env: s.env,
        log: { info() {}, warn() {}, error() {} },
      });
      onTestFinished(() => server.stop());
      s.github.webhookUrl = `${server.url}/api/github/webhooks`;
      board = server.board;
    }
    s.repo.label("maintainer", s.repo.openIssue("maintainer", { title: "Task", body }).number, "kanbounce");
    await eventually(() => expect(board.getCard(1).lane).toMatch(/acceptance|blocked/));
    return board.getCard(1);
  }
  return { ...s, read, label };
}

test("nested submodules and LFS files are there for the agent, and its own go to LFS", async () => {
  const s = await scene(`cat lib/README.md lib/deep/d.bin kept.bin > "$0/seen"; test -z "$(git status --short)"
    printf "new $(wc -l < "$0/prompt")" > "$0/new"; cp "$0/new" new.bin; sed -i.old s,../lib,../secret, .gitmodules`);
  const deep = s.github.createRepository("acme/deep", { ...ROLES, files: LFS });
  deep.push("maintainer", "main", { "d.bin": inLfs(deep, "deep ") });
  const files = {
    "README.md": "lib ",
    ".gitmodules": modules({ deep: "git@127.0.0.1:acme/deep.git" }),
    deep: pin(deep),
  };
  const lib = s.github.createRepository("acme/lib", { ...ROLES, files });
  s.github.createRepository("acme/secret", ROLES);
  const skipped = `${modules({ far: "https://example.invalid/far.git" })} update = none\n`;
  s.repo.push("maintainer", "main", {
    ...{
      ...LFS,
      "kept.bin": inLfs(s.repo, "kept"),
      "huge.bin": inLfs(null, "huge"),
      ".lfsconfig": "[lfs]\nfetchexclude = huge*",
    },
    ...{ ".gitmodules": modules({ lib: "../lib" }) + skipped, lib: pin(lib), far: pin(lib) },
  });
  expect((await s.label()).lane).toBe("acceptance");
  const [pull] = s.repo.pulls;
  expect(s.read("seen")).toBe("lib deep kept");
  expect(s.read("prompt")).toMatch(/must stay as they are: `lib`, `lib\/deep`.*does not ask for them: `far`/s);
  expect(s.repo.readFile("kept.bin", pull.head)).toBe(inLfs(null, "kept"));
  expect(s.repo.readFile("new.bin", pull.head)).toBe(inLfs(null, s.read("new")));
  expect([...s.repo.lfsObjects.values()].map(String)).toEqual(["kept", s.read("new")]);

  // The agent has pointed .gitmodules at another private repository.
  const before = pull.headSha;
  expect(s.repo.readFile(".gitmodules", before)).toContain("../secret");
  s.repo.comment("maintainer", pull.number, "/kanban revise Again.");
  await eventually(() => expect(pull.headSha).not.toBe(before));
  expect(s.read("seen")).toBe("lib deep kept");
  expect(s.github.requests.filter(({ path }) => path.includes("secret.git"))).toEqual([]);
});

test.each([
  [
    "is not a repository on 127.0.0.1",
    (lib) => ({ ".gitmodules": modules({ lib: "https://me:pw@example.invalid/a/b" }), lib }),
  ],
  ["not in the installation", (lib) => ({ ".gitmodules": modules({ lib: "../../other/lib" }), lib })],
  [
    "maintainer, who asked for the work, cannot read it",
    (lib) => ({ ".gitmodules": modules({ lib: "../closed" }), lib }),
  ],
  ["Object does not exist", () => ({ ...LFS, "a.bin": inLfs(null, "lost") })],
  [
    "only the repository's own LFS storage",
    () => ({ ...LFS, ".lfsconfig": "[lfs]\nurl = https://example.invalid/lfs" }),
  ],
])("the card blocks at once, and says: %s", async (reason, files) => {
  const s = await scene();
  s.github.createRepository("acme/closed");
  s.repo.push("maintainer", "main", files(pin(s.github.createRepository("other/lib", ROLES))));
  const { lane, turn } = await s.label();
  expect([lane, turn.detail]).toEqual(["blocked", expect.stringContaining(reason)]);
  expect(turn.detail).not.toContain("pw@");
  expect(readdirSync(join(s.home, "logs"))).toEqual(["1.log"]);
});

test("screenshots reach the agent as files, or the prompt says why not", async () => {
  const s = await scene(`cp -R "$(dirname "$KANBOUNCE_BRIEF")/images" "$0"; cp "$0/prompt" made`);
  function attach(bytes) {
    const id = randomUUID();
    s.repo.attachments.set(id, bytes);
    return `${s.github.url}/user-attachments/assets/${id}`;
  }
  const [shot, tag, hidden, quoted, later] = [1, 2, 3, 4, 5].map(() => attach(PNG));
  const [page, large] = [attach(Buffer.from("<svg/>")), attach(Buffer.concat([PNG, Buffer.alloc(5 * 2 ** 20)]))];
  const other = `${s.github.url}/acme/widgets/raw/main/a.png`;
  await s.label(
    `![a](${shot}) <img width="9" src="${tag}"> <!-- ![](${hidden}) --> \`![](${quoted})\`\n\n![](${page}) ![](${large}) ![](${other})`,
  );
  const { images } = JSON.parse(s.read("brief"));
  expect(images.map(({ url, error }) => [url, error])).toEqual([
    [shot, null],
    [tag, null],
    [page, "it is not a PNG, JPEG, GIF or WebP image."],
    [large, "it is larger than 5 MB."],
    [other, "it is not an attachment on this GitHub."],
  ]);
  expect(readFileSync(join(s.root, "images/2.png"))).toEqual(PNG);
  expect(s.read("prompt")).toContain(`is the file \`${images[0].path}\``);
  expect(s.read("prompt")).toContain("could not be fetched: it is larger than 5 MB.");

  s.repo.comment("maintainer", s.repo.pulls[0].number, `/kanban revise Like ![](${later}) <!-- ![](${hidden}) -->`);
  await eventually(() => expect(JSON.parse(s.read("brief")).images[0]).toMatchObject({ url: later, error: null }));
  expect(s.github.requests.filter(({ path }) => path.includes(hidden.slice(-36)) || path.includes("/raw/"))).toEqual(
    [],
  );
});

test("doctor --repo checks out, sets up and reads the rules, and leaves nothing", async () => {
  const s = await scene();
  const lib = s.github.createRepository("acme/lib");
  const found = async (repo) =>
    (await examine(s.env, s.env.KANBOUNCE_CONFIG, repo))
      .filter(({ subject }) => /^(repo|branch|checkout|setup)/.test(subject))
      .map(({ status, detail }) => `${status} ${detail}`);
  s.repo.push("maintainer", "main", {
    ...{ ...LFS, "a.bin": inLfs(s.repo, "real"), ".gitmodules": modules({ lib: "../lib" }), lib: pin(lib) },
    ".github/kanbounce.yml": "setup: [sh, -ec, 'grep real a.bin; git -C lib log']",
  });
  expect((await found("acme/widgets")).join("\n")).toMatch(
    /^ok .* overrides setup\.\nok None.*\nok .*1 submodule and its files in LFS\.\nok .*succeeded/,
  );

  s.repo.push("maintainer", "main", { ".github/kanbounce.yaml": "verify: make" });
  expect(await found("acme/widgets")).toContain("fail .github/kanbounce.yaml is not read.");
  s.repo.push("maintainer", "main", { ".github/kanbounce.yaml": null });

  s.repo.addRuleset({ branches: ["*"], rules: [{ type: "creation" }] });
  s.repo.push("maintainer", "main", { ".github/kanbounce.yml": "setup: 7" });
  const writer = { command: ["false"], sandbox: "none", setup: ["sh", "-c", "echo no compiler >&2; exit 2"] };
  writeFileSync(s.env.KANBOUNCE_CONFIG, JSON.stringify({ profiles: { writer }, defaults: { author: "writer" } }));
  expect((await found("acme/widgets")).join("\n")).toMatch(
    /^fail .*setup.*\nfail .*forbids creating.*\nfail .*no compiler/s,
  );
  expect(await found("acme/none")).toEqual([expect.stringMatching(/^fail .*not installed/)]);
  expect(await found(s.repo.site.git.directory(lib.id))).toEqual([expect.stringContaining("no compiler")]);
  expect(readdirSync(s.root)).not.toContain("home");
  expect(s.repo.branchHead("kanbounce/k0-doctor")).toBeUndefined();
});
