/** Small projects go from a label to a merge, confined, with the real tools and a dependency from the server's mirror. */

import { expect } from "vitest";
import { labelToMerge } from "./board.js";
import { company, MIRROR, PLAIN_MIRROR } from "./company.js";
import { crate, goModule, jar, nodeHeaders, npmPackage, pomOf, wheel } from "./packages.js";
import { MAVEN_PLUGINS, needsTools, POSTGRES, pluginVersion, SLOW } from "./tools.js";

/** `mirror` is all that the server's user has set. Returns what was downloaded. */
async function builds(twice, { mirror, files, authority = false, sites, folder, ...build }) {
  const { served, operator } = await company({ files: twice.files, sites, folder });
  const HOME = operator(mirror);
  const env = { HOME, ...(authority && { NODE_EXTRA_CA_CERTS: `${HOME}/ca.pem` }) };
  await labelToMerge(env, { ...twice.project, ...files }, build);
  // The setups of the check and the review find it in the cache.
  expect(served.filter((path) => path === twice.path)).toHaveLength(1);
  return served;
}

const ADDON = `#include <node_api.h>
NAPI_MODULE_INIT() {
  napi_value half;
  napi_create_int32(env, 21, &half);
  napi_set_named_property(env, exports, "half", half);
  return exports;
}
`;
const NODE_ANSWER = 'Number(require("node:fs").readFileSync("answer.txt", "utf8"))';

needsTools(
  "npm",
  "g++",
  "make",
  "python3",
)("Node, with a native addon, behind a proxy that inspects TLS", SLOW, async () => {
  const served = await builds(npmPackage(MIRROR), {
    mirror: { ".npmrc": `registry=${MIRROR}` },
    authority: true,
    sites: { "nodejs.org": nodeHeaders() },
    files: {
      ".gitignore": "node_modules\nbuild\n",
      "binding.gyp": JSON.stringify({ targets: [{ target_name: "half", sources: ["half.c"] }] }),
      "half.c": ADDON,
      "test.js": `const { half } = require("./build/Release/half.node");
        require("node:assert").equal(require("twice")(half), ${NODE_ANSWER});`,
    },
    setup: "npm ci",
    verify: "node test.js",
  });
  expect(served.filter((path) => path.endsWith("-headers.tar.gz"))).toHaveLength(1);
});

const BROWSER_TEST = `const { execFile } = require("node:child_process");
const page = \`<body><script>const module = {}; \${require("node:fs").readFileSync(require.resolve("twice"))}
  document.body.textContent = "It is " + module.exports(21) + "."</script>\`;
const server = require("node:http").createServer((_, response) => response.setHeader("content-type", "text/html").end(page));
server.listen(0, "127.0.0.1", () => {
  const flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--dump-dom"];
  execFile("chromium", [...flags, \`http://127.0.0.1:\${server.address().port}\`], (error, shown) => {
    require("node:assert").ifError(error);
    require("node:assert").match(shown, new RegExp(\`It is \${${NODE_ANSWER}}\\\\.\`));
    process.exit();
  });
});
`;

needsTools("npm", "chromium")("a page, whose tests drive Chromium", SLOW, async () => {
  await builds(npmPackage(PLAIN_MIRROR), {
    mirror: { ".npmrc": `registry=${PLAIN_MIRROR}` },
    files: { ".gitignore": "node_modules\n", "test.js": BROWSER_TEST },
    setup: "npm ci",
    verify: "node test.js",
  });
});

const PYTHON = {
  mirror: { ".config/pip/pip.conf": `[global]\nindex-url = ${PLAIN_MIRROR}/simple\ntrusted-host = mirror.invalid\n` },
  setup: "python3 -m venv .venv && .venv/bin/pip install -r requirements.txt",
  verify: ".venv/bin/python -m unittest",
};
const pythonProject = (half) => ({
  ".gitignore": ".venv\n__pycache__\n",
  "requirements.txt": "twice==1.0\n",
  "test_answer.py": `import pathlib, subprocess, unittest
from twice import twice

class Answer(unittest.TestCase):
    def test_it(self):
        self.assertEqual(twice(${half}), int(pathlib.Path("answer.txt").read_text()))
`,
});

needsTools("python3")("Python", SLOW, async () => {
  await builds(wheel(), { ...PYTHON, files: pythonProject("21") });
});

needsTools("python3", "psql", `${POSTGRES}/postgres`)(
  "Python, whose tests use PostgreSQL as a service",
  SLOW,
  async () => {
    // The table could not be made twice, so each step has a database of its own.
    const sql = "create table halves as select 21 as half; select half from halves";
    const run = `${POSTGRES}/initdb -A trust -U postgres /tmp/db && exec ${POSTGRES}/postgres -D /tmp/db -k /tmp`;
    await builds(wheel(), {
      ...PYTHON,
      files: pythonProject(
        `int(subprocess.check_output(["psql", "-qAt", "-h", "127.0.0.1", "-U", "postgres", "-c", "${sql}"]))`,
      ),
      services: [{ run, port: 5432 }],
    });
  },
);

needsTools("cargo", "cc")("Rust", SLOW, async () => {
  const config = `[source.crates-io]\nreplace-with = "ours"\n[source.ours]\nregistry = "sparse+${PLAIN_MIRROR}/index/"\n`;
  await builds(crate(PLAIN_MIRROR), {
    mirror: { ".cargo/config.toml": config },
    files: {
      ".gitignore": "target\nCargo.lock\n",
      "src/lib.rs": `#[test]\nfn answer() { assert_eq!(twice::twice(21).to_string(), include_str!("../answer.txt").trim()); }\n`,
    },
    setup: "cargo fetch",
    verify: "cargo test",
  });
});

const GO_TEST = `package sums

import ("fmt"; "os"; "testing"; "example.com/twice")

func TestAnswer(t *testing.T) {
	if answer, _ := os.ReadFile("answer.txt"); string(answer) != fmt.Sprintln(twice.Of(21)) {
		t.Fatalf("It is not %s", answer)
	}
}
`;

needsTools("go")("Go", SLOW, async () => {
  await builds(goModule(), {
    mirror: { ".config/go/env": `GOPROXY=${PLAIN_MIRROR}\n` },
    files: { "sums_test.go": GO_TEST },
    setup: "go mod download",
    verify: "go test ./...",
  });
});

const JAVA_TEST = `public class AnswerTest {
  public static void main(String[] args) throws Exception {
    String answer = java.nio.file.Files.readString(java.nio.file.Path.of("answer.txt")).trim();
    if (example.Twice.of(21) != Integer.parseInt(answer)) throw new AssertionError(answer);
  }
}
`;

needsTools("mvn", "javac", MAVEN_PLUGINS)("Java, with Maven", SLOW, async () => {
  const twice = jar();
  const plugins = ["compiler", "resources"].map(
    (name) => `<plugin><artifactId>maven-${name}-plugin</artifactId><version>${pluginVersion(name)}</version></plugin>`,
  );
  const pom = `<properties><maven.compiler.release>11</maven.compiler.release></properties>
    <dependencies><dependency>${twice.coordinates}</dependency></dependencies>
    <build><plugins>${plugins.join("")}</plugins></build>`;
  const mirror = `<mirror><id>ours</id><mirrorOf>*</mirrorOf><url>${PLAIN_MIRROR}</url></mirror>`;
  await builds(twice, {
    mirror: { ".m2/settings.xml": `<settings><mirrors>${mirror}</mirrors></settings>` },
    folder: MAVEN_PLUGINS,
    files: { ".gitignore": "target\n", "pom.xml": pomOf("sums", pom), "src/main/java/AnswerTest.java": JAVA_TEST },
    setup: "mvn -B -q compile",
    verify: `mvn -B -q compile && java -cp "target/classes:$HOME/.m2/repository${twice.path}" AnswerTest`,
  });
});
