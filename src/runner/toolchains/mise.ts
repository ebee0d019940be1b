import { isTable, TOML, tableIn } from "../tools/formats.js";

function versionsIn(tool: unknown): string[] {
  if (Array.isArray(tool)) return tool.flatMap(versionsIn);
  if (isTable(tool)) return versionsIn(tool.version);
  return typeof tool === "string" ? [tool] : [];
}

/** The versions in a mise config, as a config. All else is left out, since `env` and a tool's options hold secrets. */
export function miseTools(config: string): string {
  const given = tableIn(config, TOML)?.tools;
  const tools = Object.entries(isTable(given) ? given : {})
    .map(([name, tool]) => [name, versionsIn(tool)] as const)
    .filter(([, versions]) => versions.length > 0);
  return tools.length > 0 ? TOML.stringify({ tools: Object.fromEntries(tools) }) : "";
}
