/** The manual's configurations, in the real proxies, on loopback. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { request } from "node:https";
import { connect } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { teamScene } from "../server/team.js";
import { tempFolder } from "../support/board.js";
import { needs } from "../support/needs.js";
import { freePort } from "../support/ports.js";
import { button, eventually, tile, visit } from "./site.js";

const DOCS = new URL("../../docs/", import.meta.url);
const manual = readdirSync(DOCS).flatMap((name) =>
  name.endsWith(".md") ? readFileSync(new URL(name, DOCS), "utf8") : [],
);
const blockOf = (language) => new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "s").exec(manual.join(""))[1];

const PROXIES = {
  caddy: ({ port, cert, key }) => ({
    config: `{\nadmin off\nauto_https off\n}\n${blockOf("caddyfile")}`.replace(
      "board.example.com {",
      `https://localhost:${port} {\nbind 127.0.0.1\ntls "${cert}" "${key}"`,
    ),
    args: ["run", "--adapter", "caddyfile", "--config"],
  }),
  nginx: ({ port, cert, key, folder }) => {
    const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
    const site = blockOf("nginx")
      .replace("443", `127.0.0.1:${port}`)
      .replace("/etc/ssl/board.pem", `"${cert}"`)
      .replace("/etc/ssl/board.key", `"${key}"`);
    return {
      config: `daemon off; master_process off; pid pid; events {} http { access_log off; ${temporary.join(" ")} ${site} }`,
      args: ["-e", "stderr", "-p", folder, "-c"],
    };
  },
};

async function startProxy(name, port, upstream) {
  const folder = tempFolder();
  const [cert, key, file] = ["cert.pem", "key.pem", "config"].map((each) => join(folder, each));
  const making = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost".split(" ");
  execFileSync("openssl", [...making, "-addext", "subjectAltName=DNS:localhost", "-keyout", key, "-out", cert], {
    stdio: "ignore",
  });
  const { config, args } = PROXIES[name]({ port, cert, key, folder });
  writeFileSync(file, config.replace("127.0.0.1:3000", upstream));
  const proxy = spawn(name, [...args, file], {
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder },
    stdio: "ignore",
  });
  const exited = once(proxy, "exit");
  onTestFinished(async () => void (await Promise.all([proxy.kill("SIGKILL"), exited])));
  await eventually(() => once(connect(port, "127.0.0.1").end(), "connect"));
  return readFileSync(cert);
}

for (const name of Object.keys(PROXIES)) {
  needs("chromium", name)(
    `behind ${name} with https, sign-in, cookies, the origin check and the event stream work`,
    async () => {
      const port = await freePort();
      const publicUrl = `https://localhost:${port}`;
      const scene = await teamScene({ publicUrl });
      const ca = await startProxy(name, port, new URL(scene.server.url).host);

      for (const login of ["operator", "writer"]) {
        const page = await visit(scene.server, login, publicUrl, { ignoreHTTPSErrors: true });
        const [cookie] = await page.context().cookies(publicUrl);
        expect(cookie).toMatchObject({ secure: true, httpOnly: true, sameSite: "Lax" });
        const id = scene.add();
        await button(tile(page, "Held", id), `Resume K${id}`).waitFor();
        // The page reads the board now and then by itself, and learns of a pause only from the stream.
        scene.board.pauseAll(true);
        await page.getByText("The whole board is paused").first().waitFor();
        await button(tile(page, "Held", id), `Resume K${id}`).click();
        await eventually(() => expect(scene.board.getCard(id).paused).toBe(false));

        const proof = await page.evaluate(() => localStorage.getItem("kanbounce-proof"));
        const statusFrom = async (origin) => {
          const headers = {
            origin,
            cookie: `${cookie.name}=${cookie.value}`,
            "x-kanbounce": "1",
            "x-kanbounce-proof": proof,
          };
          const sent = request(`${publicUrl}/api/v1/cards/${id}/pause`, {
            method: "POST",
            headers,
            ca,
            family: 4,
            agent: false,
          });
          const [response] = await once(sent.end(), "response");
          return response.resume().statusCode;
        };
        expect([await statusFrom("https://elsewhere.example"), await statusFrom(publicUrl)]).toEqual([403, 200]);
        scene.board.pauseAll(false);
      }
    },
  );
}
