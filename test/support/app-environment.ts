import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** A server's variables for the stand-in's App. Set GHE_HOST too, unless nock answers for github.com. */
export function appEnvironment(home, { id, privateKey, webhookSecret }) {
  const config = join(home, "kanbounce.yml");
  writeFileSync(config, "profiles:\n  writer: { command: [sh], sandbox: none }\ndefaults: { author: writer }\n");
  return {
    PORT: "0",
    KANBOUNCE_HOME: home,
    KANBOUNCE_CONFIG: config,
    APP_ID: String(id),
    PRIVATE_KEY: privateKey,
    WEBHOOK_SECRET: webhookSecret,
  };
}
