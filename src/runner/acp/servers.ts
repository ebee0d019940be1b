import type { AgentCapabilities, McpServer } from "@agentclientprotocol/sdk";
import type { Profile } from "../../core/model/settings.js";
import { mcpVariables } from "../agent/mcp.js";
import { type Environment, pickVariables } from "../tools/environment.js";
import { findProgram } from "../tools/programs.js";

/** A profile's MCP servers, as ACP lists them. `env` is the agent's own. */
export function serversFor(profile: Profile, env: Environment, capabilities: AgentCapabilities): McpServer[] {
  const variables = Object.entries(pickVariables(env, mcpVariables(profile))).map(([name, value]) => ({ name, value }));
  return Object.entries(profile.mcp_servers).map(([name, server]) => {
    if ("command" in server) {
      const [program = "", ...args] = server.command;
      // The protocol asks for an absolute path.
      return { name, command: findProgram(program, env.PATH) ?? program, args, env: variables };
    }
    if (capabilities.mcpCapabilities?.http) return { type: "http", name, url: server.url, headers: [] };
    throw new Error(`It takes no MCP server by url. Give "${name}" a command, or take it out of mcp_servers.`);
  });
}
