/** Does a script's steps, and prints each as the Agent Client Protocol words it, so that the board has a transcript. */

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { SessionUpdate, ToolCallContent, ToolKind } from "@agentclientprotocol/sdk";

const STEP_MS = 500;

function print(update: SessionUpdate): void {
  const params = { sessionId: "script", update };
  process.stdout.write(`${JSON.stringify({ jsonrpc: "2.0", method: "session/update", params })}\n`);
}

/** The script's one argument names a file: once that exists, it works at a visitor's pace. */
async function pause(): Promise<void> {
  if (existsSync(process.argv[2] ?? "")) await sleep(STEP_MS);
}

async function call(kind: ToolKind, title: string, work: () => ToolCallContent): Promise<void> {
  const toolCallId = randomUUID();
  print({ sessionUpdate: "tool_call", toolCallId, kind, title, status: "in_progress" });
  await pause();
  print({ sessionUpdate: "tool_call_update", toolCallId, status: "completed", content: [work()] });
}

const asText = (text: string): ToolCallContent => ({ type: "content", content: { type: "text", text } });

export const textOf = (path: string): string => (existsSync(path) ? readFileSync(path, "utf8") : "");

export function say(text: string): Promise<void> {
  print({ sessionUpdate: "agent_message_chunk", content: { type: "text", text: `${text}\n\n` } });
  return pause();
}

/** The first `done` of them are, and the next is under way. */
export function listTodos(todos: string[], done: number): void {
  const entries = todos.map((content, index) => {
    const status = index < done ? "completed" : index === done ? "in_progress" : "pending";
    return { content, priority: "medium", status } as const;
  });
  print({ sessionUpdate: "plan", entries });
}

export const read = (path: string): Promise<void> => call("read", path, () => asText(textOf(path)));

export const git = (...args: string[]): Promise<void> =>
  call("execute", `git ${args.join(" ")}`, () => asText(execFileSync("git", args, { encoding: "utf8" })));

export const edit = (path: string, newText: string): Promise<void> =>
  call("edit", path, () => {
    const oldText = textOf(path);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, newText);
    return { type: "diff", path, oldText, newText };
  });
