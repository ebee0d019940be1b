import { publicUrlOf, urlVariable } from "./environment.js";
import { ConfigError } from "./error.js";

function issuerOf({ protocol, host }: URL): string {
  if (host === "github.com") return "https://token.actions.githubusercontent.com";
  return host.endsWith(".ghe.com") ? `${protocol}//token.actions.${host}` : `${protocol}//${host}/_services/token`;
}

/** Whose tokens sign an Actions job in, and for which audience. Null for a board with no address of its own. */
export function oidcOf(env: NodeJS.ProcessEnv, webUrl: string): { issuer: string; audience: string } | null {
  const github = new URL(webUrl);
  const issuer = urlVariable(env, "KANBOUNCE_OIDC_ISSUER", issuerOf(github)) ?? issuerOf(github);
  const audience = publicUrlOf(env);
  if (audience === undefined) return null;
  // A token for GitHub's default audience, the owner's page, may have been meant for any service.
  if (new URL(audience).origin === github.origin) {
    throw new ConfigError("KANBOUNCE_URL: must be this board's own address, not one on GitHub");
  }
  return { issuer, audience };
}
