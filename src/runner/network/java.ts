/** Java reads neither HTTPS_PROXY nor HOME. */

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Endpoint } from "../../core/tools/hosts.js";
import type { Environment } from "../tools/environment.js";

type Properties = Record<string, string>;

const OPTION_VARIABLES = ["GRADLE_OPTS", "MAVEN_OPTS", "JAVA_OPTS", "JDK_JAVA_OPTIONS", "JAVA_TOOL_OPTIONS"];
const TRUST_STORE = "javax.net.ssl.trustStore";
/** Every JDK comes with this password, so it is no secret. */
const USUAL_PASSWORD = "changeit";

const proxyProperties = ({ host, port }: Endpoint): Properties => ({
  "http.proxyHost": host,
  "http.proxyPort": String(port),
  "https.proxyHost": host,
  "https.proxyPort": String(port),
  "http.nonProxyHosts": "localhost|127.*|[::1]",
  // Maven ignores Java's proxy properties unless told: 3.9 by the first of these, later versions by the second.
  "aether.connector.http.useSystemProperties": "true",
  "aether.transport.apache.useSystemProperties": "true",
  // The sandbox of macOS does not take a dual-stack socket for one on loopback.
  ...(process.platform === "darwin" && { "java.net.preferIPv4Stack": "true" }),
});

function trustProperties(server: Environment): Properties {
  const options = OPTION_VARIABLES.flatMap((name) => server[name]?.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []);
  const given = (name: string): string | undefined =>
    options
      .map((option) => option.replace(/["']/g, ""))
      .findLast((option) => option.startsWith(`-D${name}=`))
      ?.replace(/^[^=]*=/, "");
  const [store, type, password] = ["", "Type", "Password"].map((part) => given(TRUST_STORE + part));
  if (!store || !existsSync(store)) return {};
  return {
    [TRUST_STORE]: resolve(store),
    ...(type && { [`${TRUST_STORE}Type`]: type }),
    ...(password === USUAL_PASSWORD && { [`${TRUST_STORE}Password`]: password }),
  };
}

/** Java's list of options has quotes, and no escapes. */
const quoted = (value: string): string => (/[\s"']/.test(value) ? `"${value.replaceAll('"', `"'"'"`)}"` : value);

/**
 * Every JVM reads this one variable: wrappers, daemons and forked tests too. It also leaves MAVEN_OPTS and GRADLE_OPTS
 * to the project. `home` is null where it is the server's own.
 */
export function javaSettings(
  server: Environment,
  proxy: Endpoint | null,
  home: string | null,
): { env: Record<string, string>; reads: string[] } {
  const properties: Properties = {
    ...(home && { "user.home": home }),
    ...(proxy && proxyProperties(proxy)),
    ...trustProperties(server),
  };
  const options = Object.entries(properties).map(([name, value]) => `-D${name}=${quoted(value)}`);
  return {
    env: options.length > 0 ? { JAVA_TOOL_OPTIONS: options.join(" ") } : {},
    reads: [properties[TRUST_STORE] ?? []].flat(),
  };
}
