/** Gradle has no setting for a mirror. People write a script, which may hold passwords, so a run gets one of ours. */

import { join, resolve } from "node:path";
import { pathsIn, textOf } from "../../toolchains/paths.js";
import { WHOLE } from "../../tools/formats.js";
import { mirrorOfCentral } from "./maven.js";
import type { Manager, Source } from "./source.js";

/** `maven("URL")`, or a `maven { }` block's `url`, as a literal or a variable's name. */
const REPOSITORY =
  /\bmaven\s*(?:\(|\{(?:[^{}]|\{[^{}]*\})*?\b(?:url|setUrl)\b)(?:[\s=(]|\bur[il]\b)*(?:["']([^"'\n]+)["']|(\w+))/g;

function repositoriesIn(written: string): string[] {
  const script = written.replace(/(^|\s)(?:\/\/.*|\/\*[\s\S]*?\*\/)/g, "$1");
  const assigned = (name = ""): string | undefined =>
    new RegExp(`\\b${name}(?:\\s*:\\s*String)?\\s*=\\s*["']([^"'\\n]+)["']`).exec(script)?.[1];
  return [...script.matchAll(REPOSITORY)].flatMap(([, url, name]) => url ?? assigned(name) ?? []);
}

function mirrorsInScripts(source: Source): string[] {
  const folder = resolve(source.home, source.env.GRADLE_USER_HOME || ".gradle");
  const scripts = [
    join(folder, "init.gradle"),
    join(folder, "init.gradle.kts"),
    ...pathsIn(join(folder, "init.d")).sort(),
  ];
  return scripts
    .filter((path) => /\.gradle(\.kts)?$/.test(path))
    .flatMap((path) => repositoriesIn(textOf(path)))
    .flatMap((url) => source.mirror(url) ?? []);
}

/** A build's other repositories stay as they are. `Source.mirror` lets no quote or backslash through. */
const scriptFor = (mirrors: string[]): string => `// Takes what is on Maven Central from the server's mirrors.
def mirrors = [${mirrors.map((url) => `'${url}'`).join(", ")}]
def central = ['repo.maven.apache.org', 'repo1.maven.org']
def point = { repository, url ->
  repository.url = url
  if (url.startsWith('http:') && repository.hasProperty('allowInsecureProtocol')) repository.allowInsecureProtocol = true
}
def redirect = { repositories ->
  repositories.withType(MavenArtifactRepository).all { repository ->
    if (!(repository.url?.host in central)) return
    point(repository, mirrors.head())
    mirrors.tail().each { url -> repositories.maven { point(it, url) } }
  }
}
def inSettings = { settings ->
  redirect(settings.buildscript.repositories)
  redirect(settings.pluginManagement.repositories)
  if (settings.hasProperty('dependencyResolutionManagement')) redirect(settings.dependencyResolutionManagement.repositories)
}
if (gradle.respondsTo('beforeSettings')) gradle.beforeSettings(inSettings) else gradle.settingsEvaluated(inSettings)
gradle.beforeProject { project ->
  redirect(project.buildscript.repositories)
  redirect(project.repositories)
}
`;

export const gradle: Manager = (source) => {
  const own = mirrorsInScripts(source);
  const found = own.length > 0 ? own : [mirrorOfCentral(source) ?? []].flat();
  const mirrors = [...new Set(found)].filter(
    (url) => !/^https?:\/\/(repo\.maven\.apache|repo1\.maven)\.org\//.test(url),
  );
  const settings = mirrors.length > 0 ? { text: scriptFor(mirrors) } : undefined;
  return [{ path: ".gradle/init.d/kanbounce.gradle", format: WHOLE, settings }];
};
