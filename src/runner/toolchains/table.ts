/** What a run needs of each way to install programs. */

import { existsSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import type { Environment } from "../tools/environment.js";
import { findProgram } from "../tools/programs.js";
import { miseTools } from "./mise.js";
import { pathsIn, textOf } from "./paths.js";

export type Server = Environment & { HOME: string };

export interface Needs {
  reads?: string[];
  /** The prefixes among `reads`. One may be a link that leads elsewhere, or have a login saved in it. */
  installs?: string[];
  /** The server's variables that a run gets, such as those that choose a version. */
  passes?: RegExp;
  /** The server's variables that only a run with the server's home gets, since they say where to write. */
  keeps?: RegExp;
  /** Variables to set. This field and those below are for a run with a home of its own. */
  sets?: Record<string, string>;
  /** Variables that name a folder in that home. */
  own?: Record<string, string>;
  /** Where the programs that the manager installs land in that home. */
  bin?: string;
  /** Files to write there, by path. */
  files?: () => Record<string, string>;
}

/** `folders` are the real ones that programs on PATH lie in. Null if the server does not have the manager. */
type Manager = (server: Server, folders: string[]) => Needs | null;

const inside = (root: string, ...parts: string[]): string[] => parts.map((part) => join(root, part));

/** The folder that a variable names, or else the first of the usual ones that is there. */
function folderOf(named: string | undefined, ...usual: string[]): string | undefined {
  return (named && isAbsolute(named) ? [named] : usual).find((folder) => existsSync(folder));
}

function xdg(server: Server, kind: "DATA" | "CONFIG", name: string): string {
  const usual = join(server.HOME, kind === "DATA" ? ".local/share" : ".config");
  return join(folderOf(server[`XDG_${kind}_HOME`]) ?? usual, name);
}

const macData = ({ HOME }: Server, name: string): string => join(HOME, "Library/Application Support", name);

/** Finds managers' programs, which their installers put among the user's own programs, in ~/.local/bin. */
const programs = ({ PATH }: Server, ...names: string[]): string[] =>
  names.flatMap((name) => findProgram(name, PATH) ?? []);

/** pyenv and rbenv. Their shims know the root, so it needs no variable. */
function shimmed(name: string, language: string, extra: Needs = {}): Manager {
  const upper = name.toUpperCase();
  return (server, folders) => {
    const onPath = folders.filter((folder) => folder.endsWith(`${name}/shims`)).map((folder) => dirname(folder));
    const root = folderOf(server[`${upper}_ROOT`], ...onPath, join(server.HOME, `.${name}`));
    if (!root) return null;
    return {
      // The manager's own hooks are left out: they rewrite the shims after `pip install`, and fail the command if they
      // cannot.
      reads: [
        ...inside(root, "bin", "libexec", "plugins", "shims", "version", "versions"),
        join(server.HOME, `.${language}-version`),
      ],
      installs: pathsIn(join(root, "versions")),
      passes: new RegExp(`^${upper}_(ROOT|VERSION)$`),
      sets: { [`${upper}_ROOT`]: root },
      ...extra,
    };
  };
}

/** An installation that a variable names, wherever it lies. */
function named(variable: string, layout: keyof typeof LAYOUTS): Manager {
  return (server) => {
    const root = folderOf(server[variable]);
    return root && existsSync(join(root, LAYOUTS[layout].sign))
      ? { reads: partsOf(root), passes: new RegExp(`^${variable}$`) }
      : null;
  };
}

export const MANAGERS: Record<string, Manager> = {
  rustup(server) {
    const root = folderOf(server.RUSTUP_HOME, join(server.HOME, ".rustup"));
    if (!root) return null;
    return {
      reads: [
        ...inside(root, "settings.toml", "toolchains"),
        join(folderOf(server.CARGO_HOME) ?? join(server.HOME, ".cargo"), "bin"),
      ],
      installs: pathsIn(join(root, "toolchains")),
      passes: /^RUSTUP_(HOME|TOOLCHAIN)$/,
      keeps: /^CARGO_HOME$/,
      // With auto-install on, rustup would download what a rust-toolchain.toml names, only to find that it cannot keep it.
      sets: { RUSTUP_HOME: root, RUSTUP_AUTO_INSTALL: "0" },
      bin: ".cargo/bin",
    };
  },
  pyenv: shimmed("pyenv", "python", { bin: ".local/bin" }),
  rbenv: shimmed("rbenv", "ruby"),
  RubyGems(server) {
    if (programs(server, "gem").length === 0) return null;
    // Debian's system gems are not under /usr.
    return { reads: ["/var/lib/gems"], keeps: /^GEM_(HOME|PATH)$/, own: { GEM_HOME: ".gem" }, bin: ".gem/bin" };
  },
  uv(server) {
    const pythons = folderOf(server.UV_PYTHON_INSTALL_DIR) ?? xdg(server, "DATA", "uv/python");
    const tools = folderOf(server.UV_TOOL_DIR) ?? xdg(server, "DATA", "uv/tools");
    const versions = pathsIn(pythons).filter((path) => !basename(path).startsWith("."));
    return {
      reads: [pythons, tools, ...programs(server, "uv", "uvx")],
      installs: [...versions, ...pathsIn(tools)],
      passes: /^UV_(PYTHON|PYTHON_PREFERENCE)$/,
      keeps: /^UV_(PYTHON_INSTALL|TOOL)_DIR$/,
      // If the server has no Python of uv's, uv is free to download one into the run's home.
      ...(versions.length > 0 && { sets: { UV_PYTHON_INSTALL_DIR: pythons } }),
    };
  },
  pipx(server) {
    const usual = [join(server.HOME, ".local/pipx"), xdg(server, "DATA", "pipx"), macData(server, "pipx")];
    const roots = [folderOf(server.PIPX_HOME, ...usual), folderOf(server.PIPX_GLOBAL_HOME, "/opt/pipx")];
    const found = roots.filter((root) => root !== undefined);
    return {
      reads: found.flatMap((root) => inside(root, "venvs", "shared/lib", "py")),
      installs: found.flatMap((root) => pathsIn(join(root, "venvs"))),
      keeps: /^PIPX_(HOME|BIN_DIR)$/,
    };
  },
  nvm(server) {
    const root = folderOf(server.NVM_DIR, join(server.HOME, ".nvm"), xdg(server, "CONFIG", "nvm"));
    return root ? { reads: inside(root, "versions"), installs: pathsIn(join(root, "versions/node")) } : null;
  },
  fnm(server) {
    const root = folderOf(
      server.FNM_DIR,
      xdg(server, "DATA", "fnm"),
      join(server.HOME, ".fnm"),
      macData(server, "fnm"),
    );
    if (!root) return null;
    const versions = pathsIn(join(root, "node-versions"));
    return {
      reads: inside(root, "fnm", "node-versions"),
      installs: versions.map((version) => join(version, "installation")),
    };
  },
  Volta(server) {
    const root = folderOf(server.VOLTA_HOME, join(server.HOME, ".volta"));
    if (!root) return null;
    // Without the mark of its layout, Volta would try to migrate the folder.
    const marks = pathsIn(root).filter((path) => basename(path).startsWith("layout.v"));
    return {
      reads: [...inside(root, "bin", "tools"), ...marks],
      installs: pathsIn(join(root, "tools/image")).flatMap(pathsIn),
      passes: /^VOLTA_(HOME|FEATURE_PNPM)$/,
      sets: { VOLTA_HOME: root },
    };
  },
  SDKMAN(server) {
    const usual = join(folderOf(server.SDKMAN_DIR) ?? join(server.HOME, ".sdkman"), "candidates");
    const root = folderOf(server.SDKMAN_CANDIDATES_DIR, usual);
    if (!root) return null;
    // Gradle finds other JDKs by this variable.
    return { reads: [root], installs: pathsIn(root).flatMap(pathsIn), sets: { SDKMAN_CANDIDATES_DIR: root } };
  },
  asdf(server) {
    const root = folderOf(server.ASDF_DATA_DIR, join(server.HOME, ".asdf"));
    if (!root) return null;
    const settings = folderOf(server.ASDF_CONFIG_FILE, join(server.HOME, ".asdfrc"));
    const defaults =
      server.ASDF_TOOL_VERSIONS_FILENAME ?? server.ASDF_DEFAULT_TOOL_VERSIONS_FILENAME ?? ".tool-versions";
    return {
      reads: [
        ...inside(root, "installs", "plugins", "shims"),
        // Up to 0.15 asdf is a folder of scripts.
        ...inside(folderOf(server.ASDF_DIR) ?? root, "bin", "lib", "version.txt"),
        ...programs(server, "asdf"),
        ...(settings ? [settings] : []),
      ],
      installs: pathsIn(join(root, "installs")).flatMap(pathsIn),
      passes: /^ASDF_(DIR|DATA_DIR|CONFIG_FILE|(DEFAULT_)?TOOL_VERSIONS_FILENAME|\w+_VERSION)$/,
      sets: { ASDF_DATA_DIR: root, ...(settings && { ASDF_CONFIG_FILE: settings }) },
      // No variable gives a default: those that name a version overrule the repository's too.
      files: () => (basename(defaults) === defaults ? { [defaults]: textOf(join(server.HOME, defaults)) } : {}),
    };
  },
  mise(server) {
    const root = folderOf(server.MISE_DATA_DIR, xdg(server, "DATA", "mise"));
    if (!root) return null;
    const installs = folderOf(server.MISE_INSTALLS_DIR) ?? join(root, "installs");
    const folder = folderOf(server.MISE_CONFIG_DIR) ?? xdg(server, "CONFIG", "mise");
    const settings = folderOf(server.MISE_GLOBAL_CONFIG_FILE) ?? join(folder, "config.toml");
    // Each shim is a link to mise itself, which need not be on PATH.
    const shim = pathsIn(join(root, "shims")).slice(0, 1);
    return {
      reads: [installs, ...inside(root, "plugins", "shims", "migrations"), ...shim, ...programs(server, "mise")],
      installs: pathsIn(installs).flatMap(pathsIn),
      passes: /^MISE_(DATA_DIR|INSTALLS_DIR|\w+_VERSION)$/,
      keeps: /^MISE_(CONFIG_DIR|GLOBAL_CONFIG_FILE)$/,
      sets: { MISE_DATA_DIR: root },
      files: () => ({
        ".config/mise/conf.d/server.toml": miseTools(textOf(settings)),
        ".tool-versions": textOf(join(server.HOME, ".tool-versions")),
      }),
    };
  },
  Homebrew(_server, folders) {
    const prefixes = folders.map((folder) => /^(.+)\/Cellar\//.exec(folder)?.[1] ?? dirname(folder));
    const roots = [...new Set(prefixes)].filter((prefix) => existsSync(join(prefix, "Cellar")));
    // The rest of etc, and var, hold Homebrew's services' settings and data.
    const parts = ["Cellar", "Caskroom", "Frameworks", "opt", "share", "etc/ca-certificates", "etc/openssl@3/cert.pem"];
    return { reads: roots.flatMap((root) => inside(root, ...PREFIX_PARTS, ...parts)) };
  },
  JAVA_HOME: named("JAVA_HOME", "JDK"),
  GOROOT: named("GOROOT", "Go"),
};

const PREFIX_PARTS = ["bin", "sbin", "lib", "lib64", "libexec", "include", "pyvenv.cfg"];

/** What a prefix that has the sign needs besides the usual parts. */
const LAYOUTS = {
  // A JDK's certificates may be a link out of it.
  JDK: { sign: "bin/java", parts: ["conf", "jmods", "jre", "release", "lib/security/cacerts"] },
  Go: { sign: "pkg/tool", parts: ["VERSION", "go.env", "api", "misc", "pkg", "src"] },
  Maven: { sign: "bin/m2.conf", parts: ["boot", "conf"] },
};

/** What the programs in a prefix's `bin` need. Never the whole of it, which may hold credentials. */
export function partsOf(prefix: string): string[] {
  const layouts = Object.values(LAYOUTS).filter(({ sign }) => existsSync(join(prefix, sign)));
  return inside(prefix, ...PREFIX_PARTS, ...layouts.flatMap(({ parts }) => parts));
}
