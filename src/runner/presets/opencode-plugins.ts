/** What OpenCode's settings cannot say. A plugin is handed them once all files, a repository's too, have been merged. */

import { ZEN } from "./opencode-route.js";

/** Of two rules the later counts, and an agent's own come after the common ones. */
export const NO_HOSTED_TOOLS = `export const NoHostedTools = async () => ({
  async config(config) {
    config.share = "disabled";
    for (const owner of [config, ...Object.values(config.agent ?? {})]) {
      const { websearch, ...others } = owner.permission ?? {};
      owner.permission = { ...others, websearch: "deny" };
    }
  },
});
`;

/** Zen has an address for each kind of model, and a base URL would replace them all. So only their start is replaced. */
export const ZEN_BY_GATEWAY = `export const ZenByGateway = async () => ({
  async config(config) {
    for (const name of ${JSON.stringify(ZEN.names)}) {
      const { baseURL, ...options } = config.provider?.[name]?.options ?? {};
      if (!baseURL?.endsWith(${JSON.stringify(new URL(ZEN.url).pathname)})) continue;
      options.fetch = (url, init) => fetch(String(url).replace(${JSON.stringify(ZEN.url)}, baseURL), init);
      config.provider[name].options = options;
    }
  },
});
`;
