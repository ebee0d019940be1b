/** npm and pnpm. */

import { join } from "node:path";
import { textOf } from "../../toolchains/paths.js";
import { INI, layered, type Table, WHOLE, YAML } from "../../tools/formats.js";
import { holdsKey } from "../certificates.js";
import { dashed, flag, keyed, listOf, type Rule, text } from "./rules.js";
import type { Manager, Source } from "./source.js";

const PNPM_FOLDER = process.platform === "darwin" ? "Library/Preferences/pnpm" : ".config/pnpm";
/** Left to itself, pnpm keeps its store on the checkout's mount. */
const PNPM_STORE = "~/.local/share/pnpm/store";
const AUTHORITIES = ".config/kanbounce/npm-authorities.pem";

const isRegistry = (key: string): boolean => /^(@[\w.-]+:)?registry$/.test(key);

export function npmRules(source: Source): Rule<Table> {
  const certificate: Rule<string> = (value) => (/PRIVATE KEY/.test(text(value) ?? "") ? undefined : text(value));
  const headers: Rule<string> = (value) => {
    const folder = source.path(value);
    if (folder) source.reads.push(join(folder, "include/node"));
    return folder;
  };
  const rules = new Map<string, Rule>([
    ["cafile", source.authorities],
    ["ca", listOf(certificate)],
    ["strict-ssl", flag],
    // Where node-gyp gets Node's headers.
    ["disturl", source.mirror],
    ["nodedir", headers],
  ]);
  return keyed((key) => (isRegistry(key) ? source.mirror : rules.get(key)));
}

/** Variables count too: a shell drops one that has a scope in its name, and one with a login is not passed. */
export function npmSettings(source: Source): Table {
  const variables = source.variables(/^npm_config_(.+)$/i, (name) => (name.startsWith("@") ? name : dashed(name)));
  const global = text(variables.globalconfig) ?? join(process.execPath, "../../etc/npmrc");
  const files = source.read(INI, "/etc/npmrc", global, text(variables.userconfig) ?? ".npmrc");
  return npmRules(source)(layered(files, variables)) ?? {};
}

/** With a `cafile`, npm passes over NODE_EXTRA_CA_CERTS. So where they differ, a run's `cafile` has both. */
function joinedAuthorities(source: Source, cafile: unknown): string | undefined {
  const paths = [text(cafile), text(source.env.NODE_EXTRA_CA_CERTS)];
  const [own, extra] = paths.map((path) => path && !holdsKey(path) && textOf(path).trim());
  return own && extra && !own.includes(extra) ? `${own}\n${extra}\n` : undefined;
}

export const npm: Manager = (source) => {
  const settings = npmSettings(source);
  const joined = joinedAuthorities(source, settings.cafile);
  return [
    { path: ".npmrc", format: INI, settings: joined ? { ...settings, cafile: `~/${AUTHORITIES}` } : settings },
    { path: AUTHORITIES, format: WHOLE, settings: joined ? { text: joined } : undefined },
  ];
};

/** pnpm reads npm's file too. Its own is `rc` up to version 10, and after that the other two files below. */
export const pnpm: Manager = (source) => {
  const folder = source.env.XDG_CONFIG_HOME ? join(source.configHome, "pnpm") : PNPM_FOLDER;
  const own = (name: string): Table | undefined => npmRules(source)(source.read(INI, join(folder, name)));
  return [
    { path: `${PNPM_FOLDER}/rc`, format: INI, settings: { ...own("rc"), "store-dir": PNPM_STORE } },
    { path: `${PNPM_FOLDER}/auth.ini`, format: INI, settings: own("auth.ini") },
    { path: `${PNPM_FOLDER}/config.yaml`, format: YAML, settings: { storeDir: PNPM_STORE } },
  ];
};
