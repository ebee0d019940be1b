/** Yarn 1, which reads npm's file too, and its later versions, which do not. */

import { type Format, isTable, layered, type Table, YAML } from "../../tools/formats.js";
import { npmRules, npmSettings } from "./npm.js";
import { fields, flag, keyed, listOf, names } from "./rules.js";
import type { Manager, Source } from "./source.js";

const unquoted = (word: string): string => (word.startsWith('"') ? JSON.parse(word) : word);

/** Each line has a key and a value, with or without quotes. */
const YARNRC: Format = {
  parse: (text) =>
    Object.fromEntries(
      [...text.matchAll(/^("[^"\n]+"|[^\s"#]+)[ \t]+("(?:[^"\\\n]|\\.)*"|\S+)/gm)].map(([, key = "", value = ""]) => [
        unquoted(key),
        /^(true|false|\d+)$/.test(value) ? JSON.parse(value) : unquoted(value),
      ]),
    ),
  stringify: (table) =>
    Object.entries(table)
      .map(([key, value]) => `${JSON.stringify(key)} ${JSON.stringify(value)}\n`)
      .join(""),
};

export const yarnClassic: Manager = (source) => {
  const given = layered(source.read(YARNRC, ".yarnrc"), { registry: source.env.YARN_REGISTRY });
  // A list takes several lines in .yarnrc, so `ca` is left out.
  return [{ path: ".yarnrc", format: YARNRC, settings: npmRules(source)({ ...given, ca: undefined }) }];
};

function npmsInYarnsWords(source: Source): Table {
  const npm = npmSettings(source);
  const scopes = Object.entries(npm).flatMap(([key, npmRegistryServer]) => {
    const scope = /^@(.+):registry$/.exec(key)?.[1];
    return scope ? [[scope, { npmRegistryServer }]] : [];
  });
  // A file would take the variable's place.
  const httpsCaFilePath = source.env.NODE_EXTRA_CA_CERTS ? undefined : npm.cafile;
  return { npmRegistryServer: npm.registry, npmScopes: Object.fromEntries(scopes), httpsCaFilePath };
}

export const yarnBerry: Manager = (source) => {
  const given = layered(npmsInYarnsWords(source), source.read(YAML, ".yarnrc.yml"), {
    npmRegistryServer: source.env.YARN_NPM_REGISTRY_SERVER,
  });
  const settings = fields({
    npmRegistryServer: source.mirror,
    npmScopes: keyed(() => fields({ npmRegistryServer: source.mirror })),
    httpsCaFilePath: source.authorities,
    caFilePath: source.authorities,
    enableStrictSsl: flag,
    unsafeHttpWhitelist: listOf(names),
  })(given);
  // Yarn refuses plain HTTP to a host that is not listed.
  const plain = [settings, ...Object.values(settings?.npmScopes ?? {})]
    .map((each) => String(isTable(each) && each.npmRegistryServer))
    .flatMap((url) => (/^http:/i.test(url) ? new URL(url).hostname : []));
  const unsafeHttpWhitelist = listOf(names)([...new Set([settings?.unsafeHttpWhitelist, plain].flat())]);
  return [{ path: ".yarnrc.yml", format: YAML, settings: layered(settings ?? {}, { unsafeHttpWhitelist }) }];
};
