import { join } from "node:path";
import { type Format, layered } from "../../tools/formats.js";
import { fields, names, type Rule, text } from "./rules.js";
import type { Manager } from "./source.js";

const IS_MAC = process.platform === "darwin";
const FILE = IS_MAC ? "Library/Application Support/go/env" : ".config/go/env";

/** What `go env -w` writes. It has no quotes, and no comments after a value. */
const GO_ENV: Format = {
  parse: (written) => Object.fromEntries([...written.matchAll(/^([A-Z]\w*)=(.*)$/gm)].map((line) => line.slice(1))),
  stringify: (table) =>
    Object.entries(table)
      .map(([name, value]) => `${name}=${value}\n`)
      .join(""),
};

export const go: Manager = (source) => {
  // Go takes a bare host for one that speaks TLS.
  const proxy = (entry: string): string | undefined =>
    /^(direct|off)$/.test(entry) ? entry : source.mirror(entry.includes("://") ? entry : `https://${entry}`);
  const proxies: Rule<string> = (value) =>
    [...(text(value) ?? "").matchAll(/([^,|\s]+)\s*([,|]?)/g)]
      .flatMap(([, entry = "", separator]) => proxy(entry)?.concat(separator ?? "") ?? [])
      .join("")
      .replace(/[,|]$/, "") || undefined;
  // `NAME`, `NAME+KEY` or `NAME+KEY URL`, where the key is a public one.
  const checksums: Rule<string> = (value) => {
    const [database, url] = text(value)?.split(/\s+/) ?? [];
    if (!names(database) || database === "off") return names(database);
    const reached = source.mirror(url ?? `https://${database?.split("+")[0]}`);
    return url && reached ? `${database} ${reached}` : database;
  };
  const file = source.read(GO_ENV, source.env.GOENV || (IS_MAC ? FILE : join(source.configHome, "go/env")));
  const settings = fields({
    GOPROXY: proxies,
    GOSUMDB: checksums,
    GONOSUMDB: names,
    GOPRIVATE: names,
    GONOPROXY: names,
    GOINSECURE: names,
  })(layered(file, source.variables(/^(GO[A-Z]+)$/)));
  return [{ path: FILE, format: GO_ENV, settings }];
};
