import { realpathSync } from "node:fs";
import { join } from "node:path";
import { DOMImplementation, DOMParser, type Element, onErrorStopParsing, XMLSerializer } from "@xmldom/xmldom";
import { type Table, WHOLE } from "../../tools/formats.js";
import { entriesOf, valueAt } from "../../tools/json.js";
import { findProgram } from "../../tools/programs.js";
import { fields, having, listOf, text } from "./rules.js";
import type { Manager, Source } from "./source.js";

/** The elements that hold a list, and what each calls its items. */
const LISTS = new Map([
  ["mirrors", "mirror"],
  ["profiles", "profile"],
  ["activeProfiles", "activeProfile"],
  ["repositories", "repository"],
  ["pluginRepositories", "pluginRepository"],
]);

function contentOf(element: Element): unknown {
  const children = [...element.childNodes].filter((node): node is Element => node.nodeType === node.ELEMENT_NODE);
  if (LISTS.has(element.tagName)) return children.map(contentOf);
  if (children.length === 0) return element.textContent?.trim();
  return Object.fromEntries(children.map((child) => [child.tagName, contentOf(child)]));
}

function parse(xml: string): unknown {
  const { documentElement } = new DOMParser({ onError: onErrorStopParsing }).parseFromString(xml.trim(), "text/xml");
  return documentElement && contentOf(documentElement);
}

function xmlOf(settings: Table): string {
  const document = new DOMImplementation().createDocument(null, "");
  const elementOf = (name: string, content: unknown): Element => {
    const element = document.createElement(name);
    if (typeof content === "string") element.textContent = content;
    for (const [key, value] of entriesOf(content)) element.appendChild(elementOf(LISTS.get(name) ?? key, value));
    return element;
  };
  return `${new XMLSerializer().serializeToString(elementOf("settings", settings))}\n`;
}

/** The mirrors and the active profiles' repositories, of the user's file and then of the installation's. */
function mavenSettings(source: Source): Table | undefined {
  const program = findProgram("mvn", source.env.PATH);
  const installed = program ? join(realpathSync.native(program), "../../conf/settings.xml") : undefined;
  const files = [".m2/settings.xml", installed].map((path) => source.read({ parse }, path));
  const all = (list: string): unknown[] => files.flatMap((file) => file[list] ?? []);
  const isActive = (profile: unknown): boolean =>
    all("activeProfiles").includes(valueAt(profile, "id")) ||
    valueAt(profile, "activation", "activeByDefault") === "true";
  const policy = fields({ enabled: text, updatePolicy: text, checksumPolicy: text });
  const repositories = listOf(
    having("url", fields({ id: text, url: source.mirror, releases: policy, snapshots: policy })),
  );
  const profiles = all("profiles")
    .filter(isActive)
    .flatMap((profile) => {
      const lists = fields({ repositories, pluginRepositories: repositories })(profile);
      return lists ? { id: text(valueAt(profile, "id")) ?? "default", ...lists } : [];
    });
  return fields({
    mirrors: listOf(having("url", fields({ id: text, mirrorOf: text, url: source.mirror }))),
    profiles: listOf((profile) => profile),
    activeProfiles: listOf(text),
  })({
    mirrors: all("mirrors").filter((mirror) => valueAt(mirror, "blocked") !== "true"),
    profiles,
    activeProfiles: profiles.map(({ id }) => id),
  });
}

/** Where the server's Maven gets what is on Maven Central, if not from there. */
export function mirrorOfCentral(source: Source): string | undefined {
  const settings = mavenSettings(source);
  const items = (value: unknown, list: string): unknown[] => [valueAt(value, list) ?? []].flat();
  const covering = (pattern: RegExp): unknown =>
    items(settings, "mirrors").find((mirror) => {
      const covered = String(valueAt(mirror, "mirrorOf")).split(/\s*,\s*/);
      return covered.some((id) => pattern.test(id)) && !covered.includes("!central");
    });
  const redefined = items(settings, "profiles")
    .flatMap((profile) => items(profile, "repositories"))
    .find((repository) => valueAt(repository, "id") === "central");
  return text(valueAt(covering(/^central$/) ?? covering(/^(external:)?\*$/) ?? redefined, "url"));
}

export const maven: Manager = (source) => {
  const settings = mavenSettings(source);
  return [{ path: ".m2/settings.xml", format: WHOLE, settings: settings && { text: xmlOf(settings) } }];
};
