import { join } from "node:path";
import { layered, TOML } from "../../tools/formats.js";
import { valueAt } from "../../tools/json.js";
import { dashed, fields, keyed, type Rule, text } from "./rules.js";
import type { Manager } from "./source.js";

export const cargo: Manager = (source) => {
  const folder = source.env.CARGO_HOME || ".cargo";
  const named = source.variables(/^CARGO_REGISTRIES_(\w+)_INDEX$/, dashed);
  const given = layered(source.read(TOML, join(folder, "config.toml"), join(folder, "config")), {
    registries: Object.fromEntries(Object.entries(named).map(([name, index]) => [name, { index }])),
  });
  // A source that is a folder of the server's stays behind, and cargo would stop at a name that leads nowhere.
  const leadsToMirror = (name: string | undefined, seen: string[] = []): boolean => {
    if (!name || seen.includes(name)) return false;
    const next = text(valueAt(given, "source", name, "replace-with"));
    const url = valueAt(given, "source", name, "registry") ?? valueAt(given, "registries", name, "index");
    return next ? leadsToMirror(next, [...seen, name]) : source.mirror(url) !== undefined;
  };
  const replacement: Rule<string> = (name) => (leadsToMirror(text(name)) ? text(name) : undefined);
  const settings = fields({
    source: keyed(() => fields({ registry: source.mirror, "replace-with": replacement })),
    registries: keyed(() => fields({ index: source.mirror, protocol: text })),
    http: fields({ cainfo: source.authorities }),
  })(given);
  return [{ path: ".cargo/config.toml", format: TOML, settings }];
};
