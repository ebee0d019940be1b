// An MCP server with one tool, on standard input and output. `answer` serves the same over HTTP.
import { createInterface } from "node:readline";

const TOOL = {
  name: "lookup",
  description: "Looks a word up in the house glossary",
  inputSchema: { type: "object", properties: { word: { type: "string" } }, required: ["word"] },
};

/** Null for a notification. */
export function answer({ id, method, params }, source) {
  if (id === undefined) return null;
  const serverInfo = { name: "glossary", version: "1" };
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
    "tools/list": { tools: [TOOL] },
    "tools/call": { content: [{ type: "text", text: `${params?.arguments?.word} is defined ${source}` }] },
    ping: {},
  }[method];
  return { jsonrpc: "2.0", id, ...(result ? { result } : { error: { code: -32601, message: "Method not found" } }) };
}

if (process.argv[2] === "--stdio") {
  const { GLOSSARY_TOKEN, HTTPS_PROXY } = process.env;
  const source = `on stdio, with ${GLOSSARY_TOKEN ?? "no token"} and ${HTTPS_PROXY ? "a" : "no"} proxy`;
  for await (const line of createInterface({ input: process.stdin })) {
    const message = answer(JSON.parse(line), source);
    if (message) console.log(JSON.stringify(message));
  }
}
