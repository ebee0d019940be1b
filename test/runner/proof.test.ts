/** An author's proof and its pictures, with real git and shell scripts for agents. */

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { script, world } from "./world.js";

const FIX = "echo two > a; echo 'grep two a || { echo no two; exit 1; }' > 'a test.sh'";
const PROOF = { command: "sh 'a test.sh'", tests: ["a test.sh"] };
const claiming = (proof, work = FIX) => `${work}\ncat > "$KANBOUNCE_RESULT" <<'END'\n${JSON.stringify({ proof })}\nEND`;
const PNG = "printf '\\211PNG\\r\\n\\032\\n'";

test.each([[["a test.sh"]], ["./a test.sh"], [[" sub/../a test.sh\r\n", "sub/"]]])(
  "a proof with the tests %j holds, with the end of its failure",
  async (tests) => {
    const w = world();
    const phases = [];
    const { proof } = await w.work(claiming({ ...PROOF, tests }), { onPhase: (phase) => phases.push(phase) });
    expect(proof).toMatchObject({ command: PROOF.command, output: "The command exited with code 1.\n\nno two" });
    expect([...new Set(phases)].slice(-2)).toEqual(["proof", "proof_base"]);
  },
);

test.each([
  [{ command: "true" }, "passes without the change too"],
  [{ tests: ["a", "a test.sh"] }, "passes without the change too"],
  [{ command: "echo broken; false" }, "does not pass on the work.\n\nThe command exited with code 1.\n\nbroken"],
  [{ tests: ["missing.sh"] }, "is no file of the work"],
  [{ tests: ["../my repo/a"] }, "is no file of the work"],
  [{ tests: ["/etc/passwd"] }, "is no file of the work"],
  [{ tests: [".git/config"] }, "is no file of the work"],
  [{ tests: [":(top)a test.sh"] }, "is no file of the work"],
  [{ tests: ["link"] }, "a link or a submodule"],
  [{ command: "sh run.sh", tests: [] }, "for want of run.sh"],
  [{ command: "test -e b.test.js", tests: [] }, "for want of b.test.js"],
  [{ command: "cd t && sh c.test.sh", tests: [] }, "for want of t/c.test.sh"],
  [{ command: "sh t/*.sh", tests: ["a"] }, "for want of t/c.test.sh"],
  [{ command: `${process.execPath} check.mjs`, tests: [] }, "for want of check.mjs"],
  [{ command: `${process.execPath} b.test`, tests: [] }, "for want of b.test.js"],
  [{ command: "echo t.test_d.Case; ls -R | grep py", tests: [] }, "for want of t/test_d.py"],
  [{ command: "ls t/", tests: [] }, "for want of t/c.test.sh"],
  [{ command: "grep -q two a || { echo 'npm error Missing script: \"new\"'; false; }" }, "runs no test on the base"],
  [{ command: `true ${"x".repeat(2000)}` }, "up to 2000 characters"],
])("a proof with %j goes back to its author", async (change, why) => {
  const w = world();
  const { faults, work } = await w.run(
    claiming(
      { ...PROOF, ...change },
      `${FIX}; ln -s a link; mkdir t; touch run.sh check.mjs b.test.js t/c.test.sh t/test_d.py`,
    ),
  );
  expect([faults, work.proof]).toEqual([[expect.stringContaining(why)], undefined]);
});

test("a test may fail on the base because the program that it tries is not there, but not because the setup fails", async () => {
  const w = world();
  const work = "echo 'echo hi' > greet; chmod +x greet; echo ./greet > t.sh";
  const proof = { command: "sh t.sh", tests: ["t.sh"] };
  expect((await w.work(claiming(proof, work))).proof.output).toContain("greet: not found");
  const setup = script("test -e greet || test ! -e t.sh");
  expect((await w.run(claiming(proof, work), { setup, card: 2 })).faults).toEqual([
    expect.stringContaining("the setup or a service fails on the base"),
  ]);
});

test("nothing tells a command which side it is on but the files, and a failed verify spares the proof", {
  tags: "main",
}, async () => {
  const w = world();
  const command = `echo "$KANBOUNCE_BASE $PWD $KANBOUNCE_RESULT" >> "$T/seen"; ${PROOF.command}`;
  await w.run(claiming({ ...PROOF, command }), { verify: script("grep one a") });
  expect(existsSync(join(w.root, "seen"))).toBe(false);
  await w.work(claiming({ ...PROOF, command }), { card: 2 });
  expect(w.sh('wc -l < "$T/seen"; uniq "$T/seen" | wc -l').split(/\s+/)).toEqual(["2", "1"]);
});

test.each(["echo three > a", "rm 'a test.sh'"])(
  "after a rework the last proof is tried again, and is dropped after `%s`",
  async (rework) => {
    const w = world();
    const { head } = await w.publish(claiming(PROOF));
    const proof = { claim: PROOF, isNew: false, heldOn: head };
    expect((await w.work("touch b", { proof })).proof).toMatchObject(PROOF);
    const { work, faults, notes } = await w.run(rework, { proof });
    expect([work.proof, work.brokenProof, faults, notes]).toEqual([
      undefined,
      PROOF.command,
      [],
      [expect.stringMatching(/^The earlier proof is dropped/)],
    ]);
  },
);

test("only images are kept as pictures, and no link is followed", async () => {
  const w = world();
  const { pictures, notes } = await w.run(`touch b; mkdir "$T/private"; ${PNG} > "$T/private/secret.png"
    cd "$KANBOUNCE_ARTIFACTS"; mkdir deep; ${PNG} > 10.png; ${PNG} > 9.html; ${PNG} > deep/a.png
    ln -s "$T/private/secret.png" link.png; ln -s "$T/private" folder; mkfifo pipe.png; echo '<svg/>' > page.png
    { ${PNG}; head -c 11000000 /dev/zero; } > huge.png`);
  expect(pictures).toEqual(["9.html", "10.png", "deep/a.png"]);
  expect(notes.map((note) => note.split(" ")[0])).toEqual(["folder", "huge.png", "link.png", "page.png", "pipe.png"]);
  expect(readdirSync(join(w.home, "logs/1.log.pictures"))).toEqual(["1", "2", "3"]);

  const swapped = await w.run('touch b; rmdir "$KANBOUNCE_ARTIFACTS"; ln -s "$T/private" "$KANBOUNCE_ARTIFACTS"');
  expect(swapped.pictures).toBeUndefined();
  const many = await w.run(`touch b; for n in $(seq 25); do ${PNG} > "$KANBOUNCE_ARTIFACTS/$n.png"; done`);
  expect([many.pictures.length, many.notes]).toEqual([20, ["Only its first 20 pictures are kept."]]);
});
