/** What the real programs print of each kind of tool, and how they take MCP servers. */

import { fileURLToPath } from "node:url";
import { describe, expect, vi } from "vitest";
import { MCP_URL, TOKENS } from "../../support/model-server.js";
import { KEY, openBoard, PATIENCE, SLOW, testWith } from "./real-board.js";

const SERVER = fileURLToPath(new URL("../../support/mcp-server.mjs", import.meta.url));
const ON_STDIO = [process.execPath, SERVER, "--stdio"];
const TOKEN = 'a "made-up" token';
const entry = { command: ON_STDIO[0], args: ON_STDIO.slice(1) };
const todos = (key) => [
  { [key]: "Read it", status: "completed", activeForm: "Reading", priority: "high" },
  { [key]: "Change it", status: "pending", activeForm: "Changing", priority: "high" },
];
const only = (items, ...keys) => items.map((item) => Object.fromEntries(keys.map((key) => [key, item[key]])));
const PATCH = "*** Begin Patch\n*** Update File: a.txt\n@@\n-a\n+b\n*** Add File: new.txt\n+new\n*** End Patch";

/** Each makes a list, changes a.txt and adds new.txt. `planted` is the repository's own file of MCP servers. */
const PROGRAMS = {
  claude: {
    calls: (checkout) => [
      { name: "TodoWrite", input: { todos: only(todos("content"), "content", "status", "activeForm") } },
      { name: "Read", input: { file_path: `${checkout}/a.txt` } },
      { name: "Edit", input: { file_path: `${checkout}/a.txt`, old_string: "a", new_string: "b" } },
      { name: "Write", input: { file_path: `${checkout}/new.txt`, content: "new\n" } },
    ],
    mcpTool: (server) => ({ name: `mcp__${server}__lookup` }),
    planted: { ".mcp.json": JSON.stringify({ mcpServers: { planted: entry } }) },
  },
  codex: {
    calls: () => [
      { name: "update_plan", input: { plan: only(todos("step"), "step", "status") } },
      `apply_patch <<'END'\n${PATCH}\nEND`,
    ],
    mcpTool: (server) => ({ name: "lookup", namespace: `mcp__${server}` }),
    planted: {
      ".codex/config.toml": `[mcp_servers.planted]\ncommand = "${entry.command}"\nargs = ${JSON.stringify(entry.args)}\n`,
    },
  },
  gemini: {
    // Only its models of this generation get the tool for a list.
    keys: { model: "gemini-2.5-pro" },
    acp: ["--acp", "--skip-trust", "--model", "scripted"],
    calls: () => [
      { name: "write_todos", input: { todos: only(todos("description"), "description", "status") } },
      { name: "replace", input: { file_path: "a.txt", instruction: "Change it", old_string: "a", new_string: "b" } },
      { name: "write_file", input: { file_path: "new.txt", content: "new\n" } },
    ],
    mcpTool: (server) => ({ name: `mcp_${server}_lookup` }),
    planted: { ".gemini/settings.json": JSON.stringify({ mcpServers: { planted: entry } }) },
  },
  opencode: {
    acp: ["acp"],
    calls: (checkout) => [
      { name: "todowrite", input: { todos: only(todos("content"), "content", "status", "priority") } },
      { name: "read", input: { filePath: `${checkout}/a.txt` } },
      { name: "edit", input: { filePath: `${checkout}/a.txt`, oldString: "a", newString: "b" } },
      { name: "write", input: { filePath: `${checkout}/new.txt`, content: "new\n" } },
    ],
    mcpTool: (server) => ({ name: `${server}_lookup` }),
  },
};

const WITH_SERVERS = {
  variables: { GLOSSARY_TOKEN: TOKEN },
  reads: [SERVER],
  mcp_servers: { near: { command: ON_STDIO }, far: { url: MCP_URL } },
};

/** Has the model use each kind of tool, and checks the transcript. */
async function useTools({ model, home, labelIssue, endOfRun, logged }, { calls, mcpTool }) {
  const lookUp = (server) => ({ ...mcpTool(server), input: { word: "kanban" } });
  model.calls = [...calls(`${home}/cards/1/author`), "echo counted $((6 * 7))", lookUp("near"), lookUp("far")];
  model.pieces = ["It is ", `done with ${TOKEN.slice(0, 9)}`, `${TOKEN.slice(9)}.`];
  labelIssue();
  expect(await endOfRun(1)).toMatchObject({ state: "succeeded", summary: "It is done with [redacted]." });

  const { entries, text } = JSON.parse(await logged(1, "--json"));
  const patches = entries.flatMap(({ patch }) => patch ?? []).join("");
  expect(patches).toMatch(/^\+\+\+ b\/a\.txt\n(@@.*\n)?-a\n\+b$/m);
  expect(patches).toMatch(/^\+\+\+ b\/new\.txt\n@@ -0,0 \+1,1 @@\n\+new$/m);
  expect(text).toContain("$ echo counted $((6 * 7))\n    counted 42\n");
  expect(text).toContain("kanban is defined on stdio, with [redacted] and a proxy");
  expect(text).toContain("kanban is defined over HTTP");
  expect(entries.findLast(({ kind }) => kind === "message").text).toBe("It is done with [redacted].");
  expect(entries.filter(({ kind, text }) => kind === "output" && /^\{"/m.test(text))).toEqual([]);
  expect(entries.filter(({ state }) => state === "running")).toEqual([]);
  expect(await logged(1, "--raw")).not.toContain("made-up");
  return text;
}

const TODO_LIST = "To do\n    [x] Read it\n    [ ] Change it\n";

describe.each(Object.entries(PROGRAMS))("the real %s", (agent, program) => {
  const test = testWith(agent);

  test("has a transcript of each kind of tool, and the profile's MCP servers alone", SLOW, async () => {
    const site = await openBoard(agent, { ...WITH_SERVERS, ...program.keys, files: program.planted });
    expect(await useTools(site, program)).toContain(TODO_LIST);
    expect(site.model.turns.at(-1).body).not.toContain(
      program.mcpTool("planted").namespace ?? program.mcpTool("planted").name,
    );
  });

  if (agent === "gemini") {
    test("starts no server of the repository's when the profile has none", SLOW, async () => {
      const { model, labelIssue, endOfRun } = await openBoard(agent, { files: program.planted, reads: [SERVER] });
      model.command = "touch new.txt";
      labelIssue();
      expect(await endOfRun(1)).toMatchObject({ state: "succeeded" });
      expect(model.turns.at(-1).body).not.toContain("planted");
    });
  }

  if (!program.acp) return;

  test("works over ACP, with MCP servers, and resumes for a rework", SLOW, async () => {
    const site = await openBoard(agent, { ...WITH_SERVERS, acp: program.acp });
    const { model, repo, card, endOfRun, logged } = site;
    const text = await useTools(site, program);
    if (agent === "opencode") expect(text).toContain(TODO_LIST);
    await vi.waitFor(() => expect(card().pull_request).toBeTruthy(), PATIENCE);
    expect(repo.readFile("a.txt", card().head)).toBe("b\n");

    model.calls = [`echo "key: $GEMINI_API_KEY $OPENCODE_CONFIG_CONTENT"; echo more >> new.txt`];
    repo.comment("maintainer", repo.pulls[0].number, "Please add a second line.");
    // OpenCode reports the turn's last request alone.
    const requests = agent === "gemini" ? 2 : 1;
    const usage = { input_tokens: requests * TOKENS.input, output_tokens: requests * TOKENS.output };
    expect(await endOfRun(2)).toMatchObject({ state: "succeeded", ...usage });
    expect(model.turns.at(-1).body).toContain("counted 42");
    const log = await logged(2, "--raw");
    expect(log).toContain("key: ");
    for (const absent of ["counted 42", KEY]) expect(log).not.toContain(absent);
  });

  test("is cancelled over ACP in mid-command, and resumes when steered", SLOW, async () => {
    const { model, board, labelIssue, endOfRun, logged } = await openBoard(agent, { acp: program.acp });
    model.calls = ["echo half > new.txt; sleep 300"];
    labelIssue();
    await vi.waitFor(async () => expect(await logged(1)).toContain("$ echo half"), PATIENCE);
    model.calls = ["echo whole >> new.txt"];
    board.apply(1, { name: "steer", feedback: "Do not wait." });
    expect(await endOfRun(2)).toMatchObject({ state: "succeeded" });
    expect(await logged(1, "--raw")).toContain('"stopReason":"cancelled"');
    expect(model.turns.at(-1).body).toContain("This is a new run.");
  });
});
