/** The settings of the server's user, as a manager's module reads them. */

import { join, resolve } from "node:path";
import { textOf } from "../../toolchains/paths.js";
import { type Environment, withHome } from "../../tools/environment.js";
import { type Format, layered, type Table, tableIn } from "../../tools/formats.js";
import { certificatesAt, holdsKey } from "../certificates.js";
import { type Rule, text } from "./rules.js";

/** A file in a run's home. Without settings, the run needs none. */
export interface PackageFile {
  path: string;
  format: Format;
  settings: Table | undefined;
}

/** Gives the same paths whatever it finds, so that settings which are gone can be taken back. */
export type Manager = (source: Source) => PackageFile[];

/** A variable's placeholder, as npm, Yarn and Maven write one. */
const PLACEHOLDER = /\$\{(?:env\.)?(\w+)(?:\?|:?-([^}]*))?\}/g;
const ORIGIN = /^(?:[\w+]+:\/\/)?(?:\$\{[^}]*\}|[^/])*/;

export class Source {
  /** The mirrors that were carried, which a run must reach. */
  readonly urls: string[] = [];
  /** The files that were named, which a run must see. */
  readonly reads: string[] = [];
  readonly home: string;
  readonly configHome: string;

  constructor(readonly env: Environment) {
    this.home = withHome(env).HOME;
    this.configHome = env.XDG_CONFIG_HOME || join(this.home, ".config");
  }

  /** Later files win. One that is missing or broken says nothing. */
  read(format: Pick<Format, "parse">, ...paths: (string | undefined)[]): Table {
    const texts = [...new Set(paths)].flatMap((path) => (path && textOf(this.#place(path))) || []);
    return layered(...texts.map((each) => tableIn(each, format) ?? {}));
  }

  /** The variables whose names match, by the pattern's first group. */
  variables(pattern: RegExp, keyOf: (name: string) => string = (name) => name): Table {
    const named = Object.entries(this.env).map(([name, value]) => [pattern.exec(name)?.[1], value] as const);
    return Object.fromEntries(named.flatMap(([name, value]) => (name && value ? [[keyOf(name), value]] : [])));
  }

  /** A URL, without its login or query. A variable in its path may be a token, so such a URL is not carried. */
  readonly mirror: Rule<string> = (value) => {
    const url = (text(value) ?? "")
      .replace(ORIGIN, (origin) => this.#expanded(origin))
      .replace(/\/\/[^/]*@/, "//")
      .replace(/[?#].*/s, "");
    const address = url.replace(/^sparse\+/, "");
    if (!/^https?:\/\/[^\s@$"'\\]+$/i.test(address) || !URL.canParse(address)) return undefined;
    this.urls.push(address);
    return url;
  };

  /** A file or folder of certificates. */
  readonly authorities: Rule<string> = (value) => {
    const path = this.path(value);
    if (!path || holdsKey(path)) return undefined;
    this.reads.push(...certificatesAt(path));
    return path;
  };

  readonly path: Rule<string> = (value) => {
    const written = text(value);
    return written && this.#place(this.#expanded(written));
  };

  #place(path: string): string {
    return resolve(this.home, path.replace(/^~\//, ""));
  }

  #expanded(written: string): string {
    return written.replace(
      PLACEHOLDER,
      (whole, name: string, fallback?: string) => this.env[name] || fallback || whole,
    );
  }
}
