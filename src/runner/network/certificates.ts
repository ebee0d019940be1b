/** The authorities that the server's variables name, for a run behind a proxy that inspects TLS. */

import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { pathsIn, textOf } from "../toolchains/paths.js";
import { CERTIFICATE_VARIABLES, type Environment, pickVariables } from "../tools/environment.js";

export interface Certificates {
  env: Record<string, string>;
  reads: string[];
  /** The variables whose file also holds a private key. */
  withheld: string[];
}

/** Every run sees these folders, and each has some hundred links. */
const SYSTEM_FOLDER = /^\/(etc\/ssl|etc\/pki\/tls|usr\/lib\/ssl)\/certs$/;

export const holdsKey = (path: string): boolean => textOf(path).includes("PRIVATE KEY-----");

/** Of a folder, only the certificates: keys may lie beside them, and they may be links that lead out of it. */
export function certificatesAt(path: string): string[] {
  if (SYSTEM_FOLDER.test(path)) return [];
  const isCertificate = (file: string): boolean => textOf(file).includes("CERTIFICATE-----") && !holdsKey(file);
  const entries = pathsIn(path);
  return entries.length > 0 ? entries.filter(isCertificate) : [path];
}

export function certificatesOf(server: Environment): Certificates {
  const given = Object.entries(pickVariables(server, CERTIFICATE_VARIABLES)).map(([name, value]) => {
    const written = name === "SSL_CERT_DIR" ? value.split(delimiter) : [value];
    // A run works in another folder than the server.
    return { name, paths: written.flatMap((path) => (path.trim() ? resolve(path.trim()) : [])).filter(existsSync) };
  });
  const all = [...new Set(given.flatMap(({ paths }) => paths))];
  const secret = all.filter(holdsKey);
  const withheld = given.filter(({ paths }) => paths.some((path) => secret.includes(path)));
  const passed = given.filter((each) => each.paths.length > 0 && !withheld.includes(each));
  return {
    env: Object.fromEntries(passed.map(({ name, paths }) => [name, paths.join(delimiter)])),
    reads: all.filter((path) => !secret.includes(path)).flatMap(certificatesAt),
    withheld: withheld.map(({ name }) => name),
  };
}
