/** pip and uv. Neither reads the other's files, and a lock file of uv's holds only for the index that it names. */

import { join } from "node:path";
import { type Format, INI, layered, TOML } from "../../tools/formats.js";
import { dashed, fields, flag, having, listOf, names, text, wordsOf } from "./rules.js";
import type { Manager } from "./source.js";

/** Python's kind of INI also has `key: value`, and values that go on over indented lines. */
const PIP_CONF: Format = {
  parse(written) {
    const lines: string[] = [];
    let depth = Number.POSITIVE_INFINITY;
    for (const line of written.split("\n").filter((each) => /^\s*[^\s#;]/.test(each))) {
      const indent = line.search(/\S/);
      if (indent > depth) lines.push(`${lines.pop()} ${line.trim()}`);
      else {
        lines.push(line.trim().replace(/^([\w-]+)\s*[:=]/, (_, key: string) => `${dashed(key)}=`));
        depth = line[indent] === "[" ? Number.POSITIVE_INFINITY : indent;
      }
    }
    return INI.parse(lines.join("\n"));
  },
  stringify: INI.stringify,
};

export const pip: Manager = (source) => {
  const { env, configHome, mirror } = source;
  const files = source.read(
    PIP_CONF,
    ...["/etc/xdg/pip/pip.conf", "/etc/pip.conf", "/Library/Application Support/pip/pip.conf"],
    ...[".pip/pip.conf", join(configHome, "pip/pip.conf"), "Library/Application Support/pip/pip.conf"],
    env.PIP_CONFIG_FILE,
  );
  const section = fields({
    "index-url": mirror,
    "extra-index-url": wordsOf(mirror),
    "find-links": wordsOf(mirror),
    "trusted-host": wordsOf(names),
    cert: source.authorities,
  });
  const sections = fields({ global: section, install: section, download: section, wheel: section });
  const settings = sections(layered(files, { global: source.variables(/^PIP_(.+)$/, dashed) }));
  return [{ path: ".config/pip/pip.conf", format: PIP_CONF, settings }];
};

export const uv: Manager = (source) => {
  const { env, configHome, mirror } = source;
  const indexes = { "index-url": mirror, "extra-index-url": listOf(mirror), "find-links": listOf(mirror) };
  const rules = fields({
    ...indexes,
    index: listOf(having("url", fields({ name: text, url: mirror, default: flag, explicit: flag, format: text }))),
    pip: fields(indexes),
    "allow-insecure-host": listOf(names),
    "native-tls": flag,
    "system-certs": flag,
    "python-install-mirror": mirror,
  });
  // A run reads the system's file itself, so its mirrors need only be in reach.
  rules(source.read(TOML, "/etc/uv/uv.toml", "/etc/xdg/uv/uv.toml"));
  const extra = `${env.UV_INDEX ?? ""} ${env.UV_EXTRA_INDEX_URL ?? ""}`.match(/https?:\/\/\S+/g) ?? undefined;
  const given = layered(source.read(TOML, env.UV_CONFIG_FILE || join(configHome, "uv/uv.toml")), {
    "index-url": env.UV_DEFAULT_INDEX || env.UV_INDEX_URL,
    "extra-index-url": extra,
    "python-install-mirror": env.UV_PYTHON_INSTALL_MIRROR,
  });
  return [{ path: ".config/uv/uv.toml", format: TOML, settings: rules(given) }];
};
