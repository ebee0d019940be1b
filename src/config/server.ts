import { createPrivateKey, type KeyObject, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { getPrivateKey } from "@probot/get-private-key";
import type { Config } from "../core/model/settings.js";
import { messageOf } from "../core/tools/errors.js";
import { expandHome, readText } from "./disk.js";
import {
  addressOf,
  configPath,
  homeOf,
  knownToken,
  publicUrlOf,
  publicUrlPath,
  tokenPath,
  urlVariable,
  variable,
} from "./environment.js";
import { ConfigError } from "./error.js";
import { loadConfig } from "./file.js";
import { oidcOf } from "./oidc.js";
import { savedAppPath, withSavedApp } from "./saved-app.js";

export interface GitHubUrls {
  apiUrl: string;
  webUrl: string;
}

export interface OAuthClient {
  clientId: string;
  clientSecret: string;
}

export interface AppSettings extends GitHubUrls {
  id: number;
  privateKey: string;
  webhookSecret: string;
  /** Known for an App that was registered from the board. */
  installUrl?: string;
  /** Without it, only the operator can sign in. */
  oauth?: OAuthClient;
}

export interface ServerSettings {
  home: string;
  host: string;
  port: number;
  token: string;
  config: Config;
  /** Null for a local board. */
  app: AppSettings | null;
  /** The GitHub on which a board with no App may register one. */
  site?: GitHubUrls;
  /** The board's address as others reach it. */
  publicUrl?: string;
  /** Without it, no Actions job can sign in. */
  oidc?: ReturnType<typeof oidcOf>;
}

/** All that the server checks before it starts. It writes nothing. */
export function checkedSettings(env: NodeJS.ProcessEnv): Omit<ServerSettings, "token"> {
  const checked = { ...addressOf(env), config: configOf(env), app: appOf(env) };
  const { apiUrl, webUrl } = checked.app ?? githubUrls(env);
  const oidc = oidcOf(env, webUrl);
  return { ...checked, site: { apiUrl, webUrl }, publicUrl: publicUrlOf(env), oidc, home: homeOf(env) };
}

/** Makes the home and the API token if they are missing, once everything else has proved valid. */
export function serverSettings(env: NodeJS.ProcessEnv): ServerSettings {
  const checked = checkedSettings(env);
  return { ...checked, token: prepareHome(env, checked.publicUrl) };
}

/** For a command that can do without the file. */
export const ownersOf = (env: NodeJS.ProcessEnv): Config["owners"] =>
  existsSync(configPath(env)) ? configOf(env).owners : null;

export function configOf(env: NodeJS.ProcessEnv): Config {
  const given = variable(env, "KANBOUNCE_CONFIG");
  const path = configPath(env);
  if (existsSync(path)) return loadConfig(path);
  throw new ConfigError(
    given
      ? `KANBOUNCE_CONFIG: ${resolve(path)} does not exist. Run \`kanbounce init\` to write it.`
      : `${resolve(path)} does not exist. Run \`kanbounce init\` to write it, or set KANBOUNCE_CONFIG.`,
  );
}

/** Returns the API token. */
function prepareHome(env: NodeJS.ProcessEnv, publicUrl: string | undefined): string {
  const known = knownToken(env);
  try {
    mkdirSync(homeOf(env), { recursive: true, mode: 0o700 });
    if (publicUrl === undefined) rmSync(publicUrlPath(env), { force: true });
    else if (readText(publicUrlPath(env)) !== publicUrl) writeFileSync(publicUrlPath(env), publicUrl, { mode: 0o600 });
    if (known) return known;
    const token = randomBytes(32).toString("hex");
    // A blank file would keep its old mode.
    rmSync(tokenPath(env), { force: true });
    writeFileSync(tokenPath(env), `${token}\n`, { mode: 0o600, flag: "wx" });
    return token;
  } catch (error) {
    throw new ConfigError(`KANBOUNCE_HOME: cannot write to ${homeOf(env)}: ${messageOf(error)}`);
  }
}

const APP_VARIABLES = ["APP_ID", "PRIVATE_KEY", "PRIVATE_KEY_PATH", "WEBHOOK_SECRET"];

export function appOf(env: NodeJS.ProcessEnv): AppSettings | null {
  const withSaved = withSavedApp(env);
  if (!withSaved) return APP_VARIABLES.some((name) => variable(env, name)) ? appFrom(env) : null;
  try {
    return appFrom(withSaved);
  } catch (error) {
    throw new ConfigError(`${messageOf(error)} (read from the environment, then ${savedAppPath(homeOf(env))})`);
  }
}

export function appFrom(env: NodeJS.ProcessEnv): AppSettings {
  const id = variable(env, "APP_ID");
  const key = variable(env, "PRIVATE_KEY") ?? variable(env, "PRIVATE_KEY_PATH");
  const webhookSecret = variable(env, "WEBHOOK_SECRET");
  if (!id || !key || !webhookSecret) {
    const missing = [!id && "APP_ID", !key && "PRIVATE_KEY or PRIVATE_KEY_PATH", !webhookSecret && "WEBHOOK_SECRET"];
    throw new ConfigError(
      `The GitHub App's settings lack ${missing.filter(Boolean).join(", and ")}. Set them all, or none for a local board.`,
    );
  }
  if (webhookSecret === "development") {
    throw new ConfigError('WEBHOOK_SECRET: "development" is Probot\'s public default. Choose a random secret.');
  }
  if (!/^[1-9]\d{0,14}$/.test(id)) {
    throw new ConfigError('APP_ID: must be the number shown as "App ID" in the App\'s settings, not its client ID');
  }
  const installUrl = urlVariable(env, "APP_INSTALL_URL", "https://github.com/apps/NAME/installations/new");
  return {
    id: Number(id),
    privateKey: privateKeyOf(env),
    webhookSecret,
    installUrl,
    oauth: oauthOf(env),
    ...githubUrls(env),
  };
}

function oauthOf(env: NodeJS.ProcessEnv): OAuthClient | undefined {
  const [clientId, clientSecret] = [variable(env, "GITHUB_CLIENT_ID"), variable(env, "GITHUB_CLIENT_SECRET")];
  return clientId && clientSecret ? { clientId, clientSecret } : undefined;
}

function privateKeyOf(env: NodeJS.ProcessEnv): string {
  const inline = variable(env, "PRIVATE_KEY");
  const path = resolve(expandHome(variable(env, "PRIVATE_KEY_PATH") ?? ""));
  const name = inline ? "PRIVATE_KEY" : "PRIVATE_KEY_PATH";
  if (!inline && !existsSync(path)) throw new ConfigError(`${name}: ${path} does not exist`);
  let key: KeyObject;
  try {
    key = createPrivateKey(getPrivateKey(inline ? { env: { PRIVATE_KEY: inline } } : { filepath: path }) ?? "");
  } catch (error) {
    const hint = inline ? " In .env, a key of several lines needs double quotes around it." : "";
    throw new ConfigError(`${name}: is not a private key in PEM form.${hint} (${messageOf(error)})`);
  }
  if (key.asymmetricKeyType !== "rsa") throw new ConfigError(`${name}: is not an RSA key, as a GitHub App's is`);
  return key.export({ type: "pkcs1", format: "pem" }).toString();
}

function githubUrls(env: NodeJS.ProcessEnv): GitHubUrls {
  const host = variable(env, "GHE_HOST")?.toLowerCase().replace(/\/$/, "") ?? "github.com";
  if (host === "github.com") return { apiUrl: "https://api.github.com", webUrl: "https://github.com" };
  const protocol = variable(env, "GHE_PROTOCOL")?.toLowerCase() ?? "https";
  if (protocol !== "https" && protocol !== "http") {
    throw new ConfigError(`GHE_PROTOCOL: ${JSON.stringify(protocol)} is neither https nor http`);
  }
  const webUrl = `${protocol}://${host}`;
  if (!/^[\w.:[\]-]+$/.test(host) || !URL.canParse(webUrl)) {
    throw new ConfigError("GHE_HOST: must be a host such as github.example.com, with no protocol or path");
  }
  return { apiUrl: host.endsWith(".ghe.com") ? `${protocol}://api.${host}` : `${webUrl}/api/v3`, webUrl };
}
