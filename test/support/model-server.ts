/** A scripted model on loopback. It streams the Responses, Messages, Gemini and Chat Completions APIs. */

import { once } from "node:events";
import { createServer } from "node:http";
import { text as readText } from "node:stream/consumers";
import { answer } from "./mcp-server.mjs";

/** It is served here too. */
export const MCP_URL = "http://mcp.example.test/mcp";

/** What every answer is said to have used. The input includes the cached tokens. */
export const TOKENS = { input: 100, cached: 40, output: 10 };
export const FINAL_MESSAGE = "The work is done.";

const named = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join("");
const unnamed = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");

const responses = {
  path: /\/responses$/,
  shellTool: "exec_command",
  hasToolResult: (body) => body.input.at(-1).type === "function_call_output",
  limit: { error: { type: "rate_limit_error", code: "rate_limit_exceeded", message: "Too many requests for now." } },
  shellInput: (cmd) => ({ cmd, login: false }),
  stream(id, call, pieces) {
    const tool = { call_id: id, name: call?.name, namespace: call?.namespace };
    const item = !call
      ? { type: "message", id, role: "assistant", content: [{ type: "output_text", text: pieces.join("") }] }
      : typeof call.input === "string"
        ? { ...tool, type: "custom_tool_call", input: call.input }
        : { ...tool, type: "function_call", arguments: JSON.stringify(call.input) };
    const usage = {
      input_tokens: TOKENS.input,
      input_tokens_details: { cached_tokens: TOKENS.cached },
      output_tokens: TOKENS.output,
      total_tokens: TOKENS.input + TOKENS.output,
    };
    return named([
      { type: "response.created", response: { id } },
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response: { id, usage } },
    ]);
  },
};

const messages = {
  path: /\/messages$/,
  shellTool: "Bash",
  hasToolResult: (body) =>
    JSON.stringify(body.messages.findLast(({ role }) => role === "user")).includes('"type":"tool_result"'),
  limit: { type: "error", error: { type: "rate_limit_error", message: "Too many requests for now." } },
  shellInput: (command) => ({ command, description: "Do the work" }),
  stream(id, call, pieces, { model }) {
    const usage = { input_tokens: TOKENS.input - TOKENS.cached, cache_read_input_tokens: TOKENS.cached };
    const message = { id, type: "message", role: "assistant", model, content: [] };
    const [content_block, delta] = call
      ? [
          { type: "tool_use", id, name: call.name, input: {} },
          { type: "input_json_delta", partial_json: JSON.stringify(call.input) },
        ]
      : [
          { type: "text", text: "" },
          { type: "text_delta", text: pieces.join("") },
        ];
    const stop_reason = call ? "tool_use" : "end_turn";
    return named([
      { type: "message_start", message: { ...message, usage: { ...usage, output_tokens: 1 } } },
      { type: "content_block_start", index: 0, content_block },
      { type: "content_block_delta", index: 0, delta },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: TOKENS.output } },
      { type: "message_stop" },
    ]);
  },
};

const gemini = {
  path: /:streamGenerateContent$/,
  shellTool: "run_shell_command",
  hasToolResult: (body) => body.contents.at(-1).parts.some((part) => part.functionResponse),
  limit: {
    error: {
      code: 429,
      status: "RESOURCE_EXHAUSTED",
      message: "Too many requests for now.",
      details: [{ "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "3600s" }],
    },
  },
  shellInput: (command) => ({ command }),
  stream(_id, call, pieces) {
    const parts = call ? [{ functionCall: { name: call.name, args: call.input } }] : pieces.map((text) => ({ text }));
    const usageMetadata = {
      promptTokenCount: TOKENS.input,
      cachedContentTokenCount: TOKENS.cached,
      candidatesTokenCount: TOKENS.output,
      totalTokenCount: TOKENS.input + TOKENS.output,
    };
    const candidate = (part) => ({ index: 0, content: { role: "model", parts: [part] } });
    return unnamed([
      ...parts.slice(0, -1).map((part) => ({ candidates: [candidate(part)] })),
      { candidates: [{ ...candidate(parts.at(-1)), finishReason: "STOP" }], usageMetadata },
    ]);
  },
};

/** Gemini's API as a Google login has it, in an envelope. */
const codeAssist = {
  ...gemini,
  path: /v1internal:streamGenerateContent$/,
  hasToolResult: (body) => gemini.hasToolResult(body.request),
  stream: (...given) => gemini.stream(...given).replace(/^data: (.*)$/gm, 'data: {"response":$1}'),
};

const chatCompletions = {
  path: /\/chat\/completions$/,
  shellTool: "bash",
  hasToolResult: (body) => body.messages.at(-1).role === "tool",
  limit: responses.limit,
  shellInput: (command) => ({ command, description: "Do the work" }),
  stream(id, call, pieces, { model }) {
    const called = call && { name: call.name, arguments: JSON.stringify(call.input) };
    const deltas = call
      ? [{ tool_calls: [{ index: 0, id, type: "function", function: called }] }]
      : pieces.map((content) => ({ content }));
    const usage = {
      prompt_tokens: TOKENS.input,
      prompt_tokens_details: { cached_tokens: TOKENS.cached },
      completion_tokens: TOKENS.output,
    };
    const finish_reason = call ? "tool_calls" : "stop";
    return `${unnamed([
      ...deltas.map((delta) => ({ id, model, choices: [{ index: 0, delta: { role: "assistant", ...delta } }] })),
      { id, model, choices: [{ index: 0, delta: {}, finish_reason }], usage },
    ])}data: [DONE]\n\n`;
  },
};

function serveMcp(method, source, response) {
  const message = method === "POST" && answer(JSON.parse(source), "over HTTP");
  if (!message) return response.writeHead(method === "POST" ? 202 : 405).end();
  response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(message));
}

/** Answers a prompt by calling the shell tool with `model.command`, and that call's result with a final message. */
export async function startModelServer() {
  const model = {
    url: "",
    command: "true",
    /** Takes the place of `command`: one for each turn, as a shell command or as `{name, input}`. */
    calls: null,
    /** The final message, as it is streamed. */
    pieces: [FINAL_MESSAGE],
    /** Says whether to answer 429, given how many turns came before. */
    isLimited: (_turn: number) => false,
    /** The requests that offered a shell, which leaves out side errands such as a title. */
    turns: [] as { address: string; body: string; headers: string }[],
    /** All requests, each with its address as `host/path`. */
    requests: [] as { address: string; body: string; headers: string }[],
    /** The hosts that were asked of the proxy in front of it. */
    tunnels: [] as string[],
    /** Other answers, by address. */
    pages: {},
    server: null,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };

  const server = createServer(async (request, response) => {
    const source = await readText(request);
    const { host, pathname: path } = new URL(request.url, `http://${request.headers.host}`);
    const heard = { address: host + path, body: source, headers: JSON.stringify(request.headers) };
    model.requests.push(heard);
    const page = model.pages[heard.address];
    if (page) return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(page));
    if (path.endsWith("/mcp")) return serveMcp(request.method, source, response);
    const api = [responses, messages, codeAssist, gemini, chatCompletions].find((each) => each.path.test(path));
    if (!api || request.method !== "POST") return response.writeHead(404).end();

    const body = JSON.parse(source);
    // OpenCode speaks several of these APIs, and spells the tool in its own way.
    const shell = new RegExp(`"name":"(${api.shellTool})"`, "i").exec(source)?.[1];
    const turn = model.turns.length;
    if (shell) model.turns.push(heard);
    if (model.isLimited(turn)) {
      const headers = { "content-type": "application/json", "retry-after": "0", "retry-after-ms": "1" };
      return response.writeHead(429, headers).end(JSON.stringify(api.limit));
    }
    const next = shell && (model.calls ? model.calls.shift() : !api.hasToolResult(body) && model.command);
    const call = typeof next === "string" ? { name: shell, input: api.shellInput(next) } : next || null;
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(api.stream(`id_${turn}`, call, model.pieces, body));
  });
  model.server = server;
  await once(server.listen(0, "127.0.0.1"), "listening");
  model.url = `http://127.0.0.1:${server.address().port}`;
  return model;
}
