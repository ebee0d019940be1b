/**
 * What each program prints, cut down from runs of the versions in .ci/agents against the scripted model server.
 * A round is a tool call and a final message: 200 tokens in, 80 of them cached, and 20 out.
 */

import { expect } from "vitest";

const claudeUsage = (calls) => ({
  input_tokens: 60 * calls,
  cache_read_input_tokens: 40 * calls,
  output_tokens: 10 * calls,
});
const claudeModels = (calls) => ({
  model: { inputTokens: 60 * calls, cacheReadInputTokens: 40 * calls, outputTokens: 10 * calls, costUSD: calls / 4 },
});
const claudeResult = (calls, callsInConversation, fields) => ({
  type: "result",
  subtype: "success",
  total_cost_usd: callsInConversation / 4,
  usage: claudeUsage(calls),
  modelUsage: claudeModels(callsInConversation),
  model_usage_since_last_result: claudeModels(calls),
  ...fields,
});
const claudeSays = (id, model, block, usage) => ({
  type: "assistant",
  message: { id, model, content: [block], usage },
});
const claudeError = (api_error_status, result) => [
  claudeSays("id_1", "<synthetic>", { type: "text", text: result }, claudeUsage(0)),
  claudeResult(1, 1, { is_error: true, api_error_status, result }),
];

const claude = {
  key: "ANTHROPIC_API_KEY",
  login: ".claude/.credentials.json",
  tokens: (token) => ({ claudeAiOauth: { accessToken: token, refreshToken: `${token}-r`, expiresAt: token.length } }),
  skills: ".claude/skills",
  resumeFlag: "--resume",
  start: (session_id) => [{ type: "system", subtype: "init", session_id }],
  tool: (content) => [
    claudeSays("id_0", "model", { type: "tool_use", name: "Bash", input: { command: "make" } }, claudeUsage(1)),
    { type: "user", message: { role: "user", content: [{ type: "tool_result", content, is_error: false }] } },
  ],
  finish: (text, round) => [
    claudeSays("id_1", "model", { type: "text", text }, claudeUsage(1)),
    claudeResult(2, 2 * round, { is_error: false, api_error_status: null, result: text }),
  ],
  retry: [{ type: "system", subtype: "api_retry", attempt: 1, error_status: 429, error: "rate_limit" }],
  limit: { exit: 1, events: claudeError(429, "API Error: Request rejected (429) · Too many requests for now.") },
  error: (message) => claudeError(400, message),
  noSuchConversation: {
    exit: 1,
    events: [claudeResult(0, 0, { subtype: "error_during_execution", is_error: true, errors: ["No conversation"] })],
  },
  roundCost: { costUsd: 0.5 },
  failedUsage: { inputTokens: 100, outputTokens: 10, costUsd: 0.25 },
};

const CODEX_LIMIT = "exceeded retry limit, last status: 429 Too Many Requests";
const codexError = (message) => [
  { type: "error", message },
  { type: "turn.failed", error: { message } },
];

const codex = {
  key: "CODEX_API_KEY",
  login: ".codex/auth.json",
  tokens: (token) => ({ OPENAI_API_KEY: null, tokens: { access_token: token, refresh_token: `${token}-r` } }),
  skills: ".agents/skills",
  resumeFlag: "resume",
  start: (thread_id) => [
    { type: "thread.started", thread_id },
    { type: "item.completed", item: { type: "error", message: "Model metadata for `scripted` not found." } },
    { type: "turn.started" },
  ],
  tool: (aggregated_output) => [
    { type: "item.completed", item: { type: "command_execution", command: "make", aggregated_output, exit_code: 0 } },
  ],
  finish: (text, round) => [
    { type: "item.completed", item: { type: "agent_message", text } },
    {
      type: "turn.completed",
      usage: { input_tokens: 200 * round, cached_input_tokens: 80 * round, output_tokens: 20 * round },
    },
  ],
  retry: [{ type: "error", message: `Reconnecting... 1/5 (${CODEX_LIMIT})` }],
  limit: { exit: 1, events: codexError(CODEX_LIMIT) },
  error: codexError,
  noSuchConversation: { exit: 1 },
  // 120 tokens at $10 a million, 80 at $1 and 20 at $50.
  roundCost: { costUsd: expect.closeTo(0.00228, 8), isCostEstimated: true },
  failedUsage: undefined,
};

const geminiStats = (calls) => ({ input_tokens: 100 * calls, output_tokens: 10 * calls, cached: 40 * calls });
const geminiSays = (content) => ({ type: "message", role: "assistant", content, delta: true });
const geminiError = (message) => [
  { type: "result", status: "error", error: { type: "Error", message }, stats: geminiStats(1) },
];

const gemini = {
  key: "GEMINI_API_KEY",
  login: ".gemini/oauth_creds.json",
  tokens: (token) => ({ access_token: token, refresh_token: `${token}-r`, expiry_date: token.length }),
  skills: ".gemini/skills",
  resumeFlag: "--resume",
  start: (session_id) => [
    { type: "init", session_id, model: "scripted" },
    { type: "message", role: "user", content: "The prompt" },
  ],
  tool: (output) => [
    geminiSays("First I will build it."),
    { type: "tool_use", tool_name: "run_shell_command", parameters: { command: "make" } },
    { type: "tool_result", status: "success", output },
  ],
  finish: (text) => [
    geminiSays(text.slice(0, 3)),
    geminiSays(text.slice(3)),
    { type: "result", status: "success", stats: geminiStats(2) },
  ],
  retry: [],
  limit: {
    exit: 173,
    events: geminiError(
      "[API Error: Too many requests for now.\nSuggested retry after 3600s.]\nPlease wait and try again later. To increase your limits, request a quota increase through AI Studio, or switch to another /auth method",
    ),
  },
  error: geminiError,
  noSuchConversation: { exit: 42 },
  // 120 tokens at $2 a million, 80 at $0.20 and 20 at $12.
  roundCost: { costUsd: expect.closeTo(0.000496, 8), isCostEstimated: true },
  failedUsage: { inputTokens: 100, outputTokens: 10, costUsd: expect.closeTo(0.000248, 8), isCostEstimated: true },
};

const opencodeStep = (reason) => ({
  type: "step_finish",
  part: {
    reason,
    tokens: { total: 110, input: 60, output: 10, reasoning: 0, cache: { write: 0, read: 40 } },
    cost: 0.25,
  },
});
const opencodeError = (statusCode, message) => [
  { type: "error", error: { name: "APIError", data: { message, statusCode } } },
];

const opencode = {
  key: "OPENCODE_API_KEY",
  login: ".local/share/opencode/auth.json",
  tokens: (token) => ({ openai: { type: "oauth", access: token, refresh: `${token}-r`, expires: token.length } }),
  skills: ".config/opencode/skills",
  resumeFlag: "--session",
  start: (sessionID) => [{ type: "step_start", sessionID, part: { type: "step-start" } }],
  tool: (output) => [
    { type: "tool_use", part: { type: "tool", tool: "bash", state: { status: "completed", output } } },
    opencodeStep("tool-calls"),
  ],
  finish: (text) => [{ type: "text", part: { type: "text", text } }, opencodeStep("stop")],
  retry: [],
  limit: { exit: 1, events: opencodeError(429, "Too many requests for now.") },
  error: (message) => opencodeError(400, message),
  noSuchConversation: { exit: 1 },
  roundCost: { costUsd: 0.5 },
  failedUsage: { inputTokens: 100, outputTokens: 10, costUsd: 0.25 },
};

export const SHAPES = { claude, codex, gemini, opencode };
