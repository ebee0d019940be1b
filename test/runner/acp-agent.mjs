// A small agent that speaks ACP. Its argument is JSON that says how it behaves. It notes what it is sent in ~/heard.
import { appendFileSync, existsSync } from "node:fs";
import { createInterface } from "node:readline";

const {
  capabilities = {},
  version = 1,
  keyed,
  finish,
  stopReason = "end_turn",
  error,
  says,
  session,
} = JSON.parse(process.argv[2]);
const SESSION = "urn:session/1";
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
const update = (sessionUpdate, fields) =>
  send({ method: "session/update", params: { sessionId: SESSION, update: { sessionUpdate, ...fields } } });
const say = (text) => update("agent_message_chunk", { content: { type: "text", text } });
const waiting = new Map();
const next = (key) => new Promise((resolve) => waiting.set(key, resolve));
let [isSignedIn, turns] = [!keyed, 1];

function resume() {
  if (existsSync(`${process.env.HOME}/forget`)) throw { code: -32002, message: "No such session" };
  turns = 2;
  return {};
}

async function prompt() {
  if (error) throw error;
  update("plan", { entries: [{ content: "Write b", status: "in_progress", priority: "high" }] });
  update("made_up_kind", {});
  send({ id: "\n::error::planted", result: {} });
  const toolCall = { toolCallId: "1", title: "Write b", kind: "edit", locations: [{ path: "b" }] };
  const options = ["reject_once", "allow_once"].map((kind) => ({ optionId: kind, name: kind, kind }));
  send({ id: "may", method: "session/request_permission", params: { sessionId: SESSION, toolCall, options } });
  if ((await next("may")).result.outcome.optionId === "allow_once") appendFileSync("b", "written\n");
  send({ id: "read", method: "fs/read_text_file", params: { sessionId: SESSION, path: "b" } });
  const content = [{ type: "diff", path: "b", newText: "written\n" }];
  update("tool_call_update", { toolCallId: "1", status: (await next("read")).error ? "completed" : "failed", content });
  for (const piece of says ?? ["Wrote ", "it."]) {
    say(piece);
    if (!session) update("usage_update", { used: 1, size: 9, cost: { amount: turns / 4, currency: "USD" } });
  }
  if (finish === "exit") process.exit(0);
  if (finish === "hang") await next("never");
  if (finish === "wait") return next("session/cancel").then(() => ({ stopReason: "cancelled" }));
  return { stopReason, usage: { inputTokens: 60, cachedReadTokens: 40, outputTokens: 10, totalTokens: 110 } };
}

const HANDLERS = {
  initialize: () => ({
    protocolVersion: version,
    agentCapabilities: capabilities,
    authMethods: ["browser", "api-key"].map((id) => ({ id, name: id })),
  }),
  authenticate({ methodId }) {
    isSignedIn = methodId === "api-key" && Boolean(process.env.MODEL_KEY);
    return {};
  },
  "session/new"() {
    if (!isSignedIn) throw { code: -32000, message: "Authentication required" };
    return { sessionId: SESSION, ...session };
  },
  "session/load"() {
    say("From the last run.");
    return resume();
  },
  "session/resume": resume,
  "session/prompt": prompt,
};

if (finish === "hang") setInterval(() => {}, 1000);
createInterface({ input: process.stdin }).on("line", async (line) => {
  const message = JSON.parse(line);
  const { id, method, params } = message;
  if (method) appendFileSync(`${process.env.HOME}/heard`, `${line}\n`);
  waiting.get(method ?? id)?.(message);
  if (!HANDLERS[method]) return;
  try {
    send({ id, result: await HANDLERS[method](params) });
  } catch (thrown) {
    send({ id, error: thrown });
  }
});
