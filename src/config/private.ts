import { createPrivateKey } from "node:crypto";
import { resolve } from "node:path";
import { expandHome } from "./disk.js";
import { variable } from "./environment.js";
import type { AppSettings } from "./server.js";

/** The operator's files that no agent may see. */
export function privateFiles(env: NodeJS.ProcessEnv): string[] {
  const named = ["KANBOUNCE_CONFIG", "PRIVATE_KEY_PATH"].flatMap((name) => variable(env, name) ?? []);
  return [".env", "kanbounce.yml", ...named].map((path) => resolve(expandHome(path)));
}

/** The App's key is there in both of the forms that its file may have. */
export function appSecrets(app: AppSettings): string[] {
  const pkcs8 = createPrivateKey(app.privateKey).export({ type: "pkcs8", format: "pem" }).toString();
  return [app.webhookSecret, app.privateKey, pkcs8, ...(app.oauth ? [app.oauth.clientSecret] : [])];
}
