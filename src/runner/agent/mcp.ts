/** What a profile's MCP servers need of a run. */

import type { McpServer, Profile } from "../../core/model/settings.js";
import { entriesOfUrl } from "../../core/tools/hosts.js";
import { CERTIFICATE_VARIABLES, PROXY_VARIABLES } from "../tools/environment.js";

type WithServers = Partial<Pick<Profile, "mcp_servers">>;

export const mcpPrograms = ({ mcp_servers = {} }: WithServers): string[] =>
  Object.values(mcp_servers).flatMap((server) => ("command" in server ? server.command.slice(0, 1) : []));

export const mcpUrls = ({ mcp_servers = {} }: WithServers): string[] =>
  Object.values(mcp_servers).flatMap((server) => ("url" in server ? server.url : []));

export const mcpHosts = (profile: WithServers): string[] => mcpUrls(profile).flatMap(entriesOfUrl);

/** The servers by name, each in the form of one program's settings. */
export const mcpEntries = ({ mcp_servers }: Profile, entry: (server: McpServer) => object): Record<string, object> =>
  Object.fromEntries(Object.entries(mcp_servers).map(([name, server]) => [name, entry(server)]));

/** Some agents give a server only the variables that its entry names. */
export const mcpVariables = ({ env }: Profile): string[] => [
  ...env,
  ...PROXY_VARIABLES,
  "NODE_USE_ENV_PROXY",
  ...CERTIFICATE_VARIABLES,
];
