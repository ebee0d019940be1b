const HEADER = /^\s*\[+\s*([\w-]+)[^\]=,]*\]+\s*(#.*)?$/;
const OPTIONED = /^(\s*\S+\s*=\s*)\{.*?\bversion\s*=\s*("[^"]*"|'[^']*').*$/;
const PLAIN = /^\s*\S+\s*=\s*("[^"]*"|'[^']*'|\[(\s*("[^"]*"|'[^']*')\s*,?)*\s*\])/;

/** The versions in a mise config, as a config. All else is left out, since `env` and a tool's options hold secrets. */
export function miseTools(config: string): string {
  const kept: string[] = [];
  let tool: string | null = null;
  let inTools = false;
  // An array over several lines becomes one line.
  const lines = config.replace(/=\s*\[[^\]]*\]/g, (array) => array.replace(/(#.*)?\r?\n/g, " ")).split(/\r?\n/);
  for (const line of lines) {
    const header = HEADER.exec(line);
    if (header) {
      inTools = header[1] === "tools";
      tool = /tools\.([^\]\s]+)/.exec(line)?.[1] ?? null;
    } else if (inTools) {
      const plain = PLAIN.exec(line.replace(OPTIONED, "$1$2"))?.[0].trim();
      if (plain && !tool) kept.push(plain);
      else if (plain && tool && /^version\s*=/.test(plain)) kept.push(tool + plain.slice("version".length));
    }
  }
  return kept.length > 0 ? `[tools]\n${kept.join("\n")}\n` : "";
}
