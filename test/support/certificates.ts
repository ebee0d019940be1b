import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A new authority, and the certificate and key that it gives a site with these names. */
export function certificates(hosts) {
  const folder = mkdtempSync(join(tmpdir(), "kanbounce-certificates-"));
  const make = (name, ...more) => {
    const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=${name}`;
    const args = [...request.split(" "), "-keyout", `${name}.key`, "-out", `${name}.pem`, ...more];
    execFileSync("openssl", args, { cwd: folder, stdio: "pipe" });
  };
  make("authority", "-addext", "keyUsage=critical,keyCertSign");
  const extensions = [`subjectAltName=${hosts.map((host) => `DNS:${host}`)}`, "basicConstraints=CA:FALSE"];
  make("site", "-CA", "authority.pem", "-CAkey", "authority.key", ...extensions.flatMap((each) => ["-addext", each]));
  const [authority, cert, key] = ["authority.pem", "site.pem", "site.key"].map((name) =>
    readFileSync(join(folder, name), "utf8"),
  );
  rmSync(folder, { recursive: true });
  return { authority, cert, key };
}
