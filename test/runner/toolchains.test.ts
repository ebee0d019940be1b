import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { parse } from "smol-toml";
import { expect, onTestFinished, test } from "vitest";
import { confine } from "../../src/runner/sandbox/confine.js";
import { toolchainsOf, writeToolchainFiles } from "../../src/runner/toolchains/index.js";
import { miseTools } from "../../src/runner/toolchains/mise.js";
import { may } from "../../src/runner/tools/programs.js";
import { folderWith } from "../config/scratch.js";
import { needs } from "../support/needs.js";
import { world } from "./world.js";

const confined = needs("bwrap");
const SYSTEM = "/usr/local/bin:/usr/bin:/bin";
const SECRET = "a-secret";
const says = (words) => `#!/bin/sh\necho ${words}\n`;
const prints = (file) => `#!/bin/sh\ncat ${file}\n`;
const beside = (file) => prints(`"$(dirname "$(readlink -f "$0")")/${file}"`);

/** A server with these files. In paths and values `~` is its home and `@` a folder outside; `-> ` makes a link. */
function server(files, variables, outside) {
  const root = realpathSync(folderWith());
  const [home, own] = [join(root, "user"), join(root, "own")];
  const expand = (text) => text.replaceAll("~", home).replace(/@(?=\/)/g, outside ?? join(root, "srv"));
  for (const folder of [home, own]) mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(expand(name)), { recursive: true });
    if (content.startsWith("-> ")) symlinkSync(expand(content.slice(3)), expand(name));
    else writeFileSync(expand(name), expand(content), { mode: 0o755 });
  }
  const given = Object.entries({ ...variables, PATH: `${variables.PATH}:${SYSTEM}` });
  const env = { HOME: home, ...Object.fromEntries(given.map(([name, value]) => [name, expand(value)])) };
  async function run(script) {
    const tools = toolchainsOf(env, own);
    await writeToolchainFiles(env, own);
    const standIns = tools.standIns(join(root, "copies"));
    const view = { cwd: own, reads: tools.reads, writes: [own], hidden: [home], standIns, ports: [] };
    const [tool, ...args] = confine(["/bin/sh", "-c", expand(script)], view, process.env.PATH);
    const { stdout, stderr } = spawnSync(tool, args, { env: { PATH: env.PATH, HOME: own, ...tools.env } });
    return `${stdout}${stderr}`.trim();
  }
  const secrets = Object.keys(files).filter((name) => files[name].includes(SECRET));
  /** What `tool` prints, then the secrets that can be read, and the files that can be written. */
  const probe = () =>
    run(`tool; grep -rls ${SECRET} "$HOME" ${secrets.join(" ")}
      for f in ${Object.keys(files).join(" ")}; do if test -f $f -a -w $f; then echo $f; fi; done`);
  return { env, home, own, run, probe };
}

const LAYOUTS = {
  rustup: [
    {
      "~/.cargo/bin/rustup": prints('"$RUSTUP_HOME/toolchains/$(cat "$RUSTUP_HOME/settings.toml")/version"'),
      "~/.cargo/bin/tool": "-> rustup",
      "~/.rustup/settings.toml": "stable",
      "~/.rustup/toolchains/stable/version": "works",
      "~/.cargo/credentials.toml": SECRET,
      "~/.cargo/config.toml": SECRET,
    },
    { PATH: "~/.cargo/bin/" },
  ],
  "rustup, moved and with a linked toolchain": [
    {
      "~/c/bin/tool": prints('"$RUSTUP_HOME/toolchains/$RUSTUP_TOOLCHAIN/version" $CARGO_HOME'),
      "~/r/toolchains/dev": "-> ~/src/stage1",
      "~/src/stage1/version": "works",
      "~/src/.env": SECRET,
      "~/c/credentials.toml": SECRET,
    },
    { PATH: "~/c/bin", CARGO_HOME: "~/c", RUSTUP_HOME: "~/r", RUSTUP_TOOLCHAIN: "dev" },
  ],
  "pyenv, known only by its shims": [
    {
      "@/pyenv/shims/tool": prints('"$PYENV_ROOT/versions/$PYENV_VERSION/lib/version"'),
      "@/pyenv/versions/3.12/lib/version": "works",
      "@/pyenv/versions/3.12/pip.conf": `index-url = https://me:${SECRET}@example.com`,
    },
    { PATH: "@/pyenv/shims", PYENV_VERSION: "3.12" },
  ],
  rbenv: [
    {
      "~/.rbenv/shims/tool": prints('"$RBENV_ROOT/versions/$(cat "$RBENV_ROOT/version")/version"'),
      "~/.rbenv/version": "3.3",
      "~/.rbenv/versions/3.3/version": "works",
      "~/.rbenv/vars": SECRET,
      "~/.gem/credentials": SECRET,
    },
    { PATH: "~/.rbenv/shims" },
  ],
  uv: [
    {
      "~/.local/bin/tool": "-> ~/data/uv/tools/tool/bin/tool",
      "~/.local/bin/uv": prints('"$UV_PYTHON_INSTALL_DIR/cpython/version"'),
      "~/data/uv/tools/tool/bin/tool": "#!/bin/sh\nuv\n",
      "~/data/uv/python/cpython/version": "works",
      "~/data/uv/credentials/credentials.toml": SECRET,
      "~/.local/bin/backup": SECRET,
    },
    { PATH: "~/.local/bin", XDG_DATA_HOME: "~/data" },
  ],
  "pipx, through a linked folder": [
    {
      "~/bin": "-> ~/dotfiles/bin",
      "~/dotfiles/bin/tool": "-> ~/.local/share/pipx/venvs/tool/bin/tool",
      "~/.local/share/pipx/venvs/tool/bin/tool": beside("../lib/version"),
      "~/.local/share/pipx/venvs/tool/lib/version": "works",
      "~/.local/share/pipx/venvs/tool/pipx_metadata.json": `["--index-url", "https://${SECRET}@example.com"]`,
      "~/.local/share/pipx/logs/last": SECRET,
      "~/dotfiles/bin/backup": SECRET,
    },
    { PATH: "~/bin" },
  ],
  nvm: [
    {
      "~/.nvm/versions/node/v22/bin/tool": "-> ../lib/node_modules/tool/cli",
      "~/.nvm/versions/node/v22/lib/node_modules/tool/cli": says("works"),
      "~/.nvm/versions/node/v22/etc/npmrc": `//example.com/:_authToken=${SECRET}`,
      "~/.npmrc": SECRET,
    },
    { PATH: "~/.nvm/versions/node/v22/bin" },
  ],
  fnm: [
    {
      "~/.local/state/fnm_multishells/1": "-> ~/.local/share/fnm/aliases/default",
      "~/.local/share/fnm/aliases/default": "-> ~/.local/share/fnm/node-versions/v22/installation",
      "~/.local/share/fnm/node-versions/v22/installation/bin/tool": says("works"),
      "~/.local/state/history": SECRET,
    },
    { PATH: "~/.local/state/fnm_multishells/1/bin" },
  ],
  Volta: [
    {
      "~/.volta/bin/volta-shim": prints('"$VOLTA_HOME/layout.v4" "$VOLTA_HOME/tools/image/node/22/version"'),
      "~/.volta/bin/tool": "-> ~/.volta/bin/volta-shim",
      "~/.volta/layout.v4": "",
      "~/.volta/tools/image/node/22/version": "works",
      "~/.volta/hooks.json": SECRET,
    },
    { PATH: "~/.volta/bin" },
  ],
  SDKMAN: [
    {
      "~/.sdkman/candidates/maven/current": "-> 3.9",
      "~/.sdkman/candidates/maven/3.9/bin/tool": prints('"$JAVA_HOME/conf/version"'),
      "~/.sdkman/candidates/maven/3.9/conf/settings.xml": `<password>${SECRET}</password>`,
      "~/.sdkman/candidates/java/current": "-> 21",
      "~/.sdkman/candidates/java/21/bin/java": "",
      "~/.sdkman/candidates/java/21/conf/version": "works",
      "~/.m2/settings.xml": SECRET,
    },
    { PATH: "~/.sdkman/candidates/maven/current/bin", JAVA_HOME: "~/.sdkman/candidates/java/current" },
  ],
  asdf: [
    {
      "~/.asdf/shims/tool": "#!/bin/sh\nexec asdf\n",
      "~/bin/asdf": prints('"$ASDF_DATA_DIR/installs/$(tr " " / < "$HOME/.tool-versions")/version"'),
      "~/.tool-versions": "tool 1",
      "~/.asdf/installs/tool/1/version": "works",
      "~/bin/backup": SECRET,
    },
    { PATH: "~/.asdf/shims:~/bin" },
  ],
  mise: [
    {
      "~/.local/share/mise/shims/tool": "-> ~/.local/bin/mise",
      "~/.local/bin/mise": prints(
        `"$MISE_DATA_DIR/installs/tool/$(cut -sd'"' -f2 "$HOME"/.config/mise/conf.d/*)/version"`,
      ),
      "~/.local/share/mise/installs/tool/1/version": "works",
      "~/.config/mise/config.toml": `[tools]\ntool = "1"\n[env]\nTOKEN = "${SECRET}"\n`,
    },
    { PATH: "~/.local/share/mise/shims" },
  ],
  Homebrew: [
    {
      "@/brew/bin/tool": "-> ../Cellar/tool/1/bin/tool",
      "@/brew/Cellar/tool/1/bin/tool": prints("@/brew/opt/library/version"),
      "@/brew/opt/library": "-> ../Cellar/library/1",
      "@/brew/Cellar/library/1/version": "works",
      "@/brew/etc/my.cnf": SECRET,
      "@/brew/var/postgres/base": SECRET,
    },
    { PATH: "@/brew/bin" },
  ],
  "a prefix outside the home": [
    {
      "@/current": "-> v2",
      "@/v2/bin/tool": beside("../libexec/version"),
      "@/v2/libexec/version": "works",
      "@/v2/conf/key": SECRET,
      "@/v2/lib": "-> ~/.ssh",
      "~/.ssh/key": SECRET,
    },
    { PATH: "@/current/bin" },
  ],
  "a JDK whose certificates lie elsewhere": [
    {
      "@/jdk/bin/java": "",
      "@/jdk/bin/tool": beside('../conf/first" "$JAVA_HOME/lib/security/cacerts'),
      "@/jdk/conf/first": "wor",
      "@/jdk/lib/security/cacerts": "-> @/pki/cacerts",
      "@/pki/cacerts": "ks",
      "@/pki/key": SECRET,
    },
    { PATH: "@/jdk/bin", JAVA_HOME: "@/jdk" },
  ],
  "Go, linked into a prefix": [
    {
      "@/p/bin/tool": "-> ../go/bin/go",
      "@/p/go/bin/go": beside("../src/version"),
      "@/p/go/pkg/tool/compile": "",
      "@/p/go/src/version": "works",
    },
    { PATH: "@/p/bin" },
  ],
  Maven: [
    {
      "@/maven/bin/m2.conf": "",
      "@/maven/bin/tool": `${beside("../boot/version")}grep -q example @/maven/conf/settings.xml || echo lost`,
      "@/maven/boot/version": "works",
      "@/maven/conf/settings.xml": "<!--\n<password>example</password> -->",
    },
    { PATH: "@/maven/bin" },
  ],
};

for (const [name, [files, variables]] of Object.entries(LAYOUTS)) {
  confined(`${name}: its programs work, nothing can be written, and what lies beside them is hidden`, async () => {
    expect(await server(files, variables).probe()).toBe("works");
  });
}

const withOpt = may("/opt", 2) ? confined : test.skip;

withOpt("a program under /opt brings its own files, even if only a link to it is on PATH", async () => {
  const opt = mkdtempSync("/opt/kanbounce-test-");
  onTestFinished(() => rmSync(opt, { recursive: true }));
  const files = {
    "~/bin/tool": "-> @/one/bin/tool",
    "@/one/bin/tool": `${beside("../share/version")}browser`,
    "@/one/share/version": "wor",
    "@/one/etc/key": SECRET,
    "@/current": "-> flat",
    "@/flat/browser": beside("resources/version"),
    "@/flat/resources/version": "ks",
    "@/flat/.env": SECRET,
    "@/other/bin/key": SECRET,
  };
  expect(await server(files, { PATH: "~/bin:@/current" }, opt).probe()).toBe("works");
});

confined("odd entries on PATH open neither the user's home nor the board's", async () => {
  const names = ["~/key", "~/bin/key", "~/lib/key", "~/app/node_modules/.bin/key", "@/board/bin/key", "@/app/key"];
  const files = {
    ...Object.fromEntries([...names, "@/app/node_modules/.bin/key"].map((name) => [name, SECRET])),
    "@/to-home": "-> ~",
    "@/p/bin/tool": says("works"),
    "@/p/bin/key": "-> ~/key",
    "@/p/lib": "-> ~/..",
  };
  const PATH = "~:~/:~/bin:~/..:/:/tmp:/tmp/bin:.:bin::~/app/node_modules/.bin:@/app/node_modules/.bin:@/app";
  const variables = { PATH: `${PATH}:@/to-home/bin:@/board/bin:@/p//bin/`, KANBOUNCE_HOME: "@/board" };
  expect(await server(files, { ...variables, JAVA_HOME: "~", GOROOT: "~", RUSTUP_HOME: "." }).probe()).toBe("works");
});

test("a run with the server's home gets the server's variables, and any other writes to its own", () => {
  const variables = { CARGO_HOME: "~/c", GEM_HOME: "~/gems", RUSTUP_TOOLCHAIN: "beta", CARGO_REGISTRY_TOKEN: SECRET };
  const { env, home } = server({ "~/.rustup/settings.toml": "", "~/bin/gem": "" }, { PATH: "~/bin", ...variables });
  expect(toolchainsOf(env, home).env).toEqual({
    CARGO_HOME: `${home}/c`,
    GEM_HOME: `${home}/gems`,
    RUSTUP_TOOLCHAIN: "beta",
  });
  expect(toolchainsOf(env, "/own").env).toEqual({
    GEM_HOME: "/own/.gem",
    PATH: `${env.PATH}:/own/.cargo/bin:/own/.gem/bin`,
    RUSTUP_AUTO_INSTALL: "0",
    RUSTUP_HOME: `${home}/.rustup`,
    RUSTUP_TOOLCHAIN: "beta",
  });
});

test("of a mise config, only the versions are kept", () => {
  const config = `token = "x"\r\n[tools] # mine\r\nnode = "22" # x\r\npython = [\r\n  "3.12", # x\r\n  '3.11',\r\n]\r
"npm:a" = { version = "1", install_env = { TOKEN = "x" } }\n[tools.go]\nversion = "1.24"\ntoken = "x"
[[watch_files]]\nrun = "x"\n[env]\nversion = "x"\n`;
  expect(parse(miseTools(config))).toEqual({
    tools: { node: ["22"], python: ["3.12", "3.11"], "npm:a": ["1"], go: ["1.24"] },
  });
  expect(miseTools("[env]\nTOKEN = 'x'")).toBe("");
});

/** A confined run on a server that has this user's managers. */
function withManagers() {
  const { RUSTUP_HOME = join(homedir(), ".rustup"), CARGO_HOME = join(homedir(), ".cargo") } = process.env;
  return world({ profile: { sandbox: "auto" }, variables: { RUSTUP_HOME, CARGO_HOME } });
}

needs("bwrap", "cargo")("the server's cargo builds in a confined run, and installs into the run's home", async () => {
  const w = withManagers();
  await w.work(`cargo --version; cargo new -q --vcs none /tmp/greet; cargo install -q --offline --debug --path /tmp/greet
    ~/.cargo/bin/greet`);
  expect(w.log()).toBe(`${execFileSync("cargo", ["--version"])}Hello, world!\n`);
});

needs("bwrap", "python3")("a confined run gets the server's Python, and pip installs into its home", async () => {
  const w = withManagers();
  const version = "python3 -c 'import sys; print(sys.version)'";
  const wheel = {
    "greet.py": "def main(): print('hello')",
    "greet-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: greet\nVersion: 1\n",
    "greet-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "greet-1.dist-info/entry_points.txt": "[console_scripts]\ngreet = greet:main\n",
    "greet-1.dist-info/RECORD": "",
  };
  mkdirSync(join(w.repo, "greet-1.dist-info"));
  for (const [name, text] of Object.entries(wheel)) writeFileSync(join(w.repo, name), text);
  w.sh(
    "python3 -m zipfile -c greet-1-py3-none-any.whl greet.py greet-1.dist-info; git add *.whl; git commit -qm wheel",
  );
  await w.work(`${version}
    PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install --no-index *.whl > /dev/null 2>&1; ~/.local/bin/greet`);
  expect(w.log()).toBe(`${w.sh(version)}\nhello\n`);
  expect(existsSync(join(w.root, ".local"))).toBe(false);
});
