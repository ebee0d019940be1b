/** What agent programs read as orders, hooks or settings, at any depth and in any letter case. */
const AGENT_FILES =
  /(?:^|\/)(?:(?:agents|claude|gemini|context)(?:\.\w+)?\.md$|opencode\.jsonc?$|\.mcp\.json$|\.env$|\.(?:agents|claude|codex|cursor|gemini|opencode)(?:\/|$)|\.github\/(?:copilot-instructions\.md$|instructions(?:\/|$)))/i;

export const configuresAgents = (path: string): boolean => AGENT_FILES.test(path);
