import { isPreset, type Profile } from "../../core/model/settings.js";
import { messageOf } from "../../core/tools/errors.js";
import { mcpHosts } from "../../runner/agent/mcp.js";
import { certificatesOf } from "../../runner/network/certificates.js";
import { mirrorsOf, REGISTRIES } from "../../runner/network/registries.js";
import { adviceOnProvider, routeOf } from "../../runner/presets/credentials.js";
import type { Environment } from "../../runner/tools/environment.js";
import { type Check, type Finding, fail, ok, warn } from "./findings.js";

function providerOf(profile: Profile, env: Environment): string[] {
  if (!isPreset(profile.agent)) return [];
  if (profile.runner === "actions") return ["its provider"];
  const gated = new Set<string>();
  const { hosts } = routeOf(profile, profile.agent, env, (provider) => {
    gated.add(new URL(provider.baseUrl).host);
    return provider;
  });
  const direct = [...hosts.named, ...hosts.usual].join(", ");
  return [
    ...(gated.size > 0 ? [`${[...gated].join(", ")} through the board, which adds the key`] : []),
    ...(direct ? [gated.size > 0 ? direct : `${direct}, with a credential that the agent holds`] : []),
  ];
}

function networkFinding(name: string, profile: Profile, env: Environment): Finding {
  const subject = `network of ${name}`;
  if (profile.network === "open")
    return warn(
      subject,
      "It is open: the agent reaches every host that this machine does, and has its provider's web search and connectors.",
      "List the hosts in `network`.",
    );
  if (profile.agent === "acp" && profile.network.length === 0)
    return warn(
      subject,
      "It reaches no model: the board does not know an ACP agent's provider.",
      "List its host in `network`.",
    );
  try {
    const isLocal = profile.runner === "local";
    const route =
      isLocal && isPreset(profile.agent) ? routeOf(profile, profile.agent, env, (provider) => provider) : null;
    if (route?.unknownProvider) {
      const listed = profile.network.join(", ");
      const detail = `The board does not know the host of the provider "${route.unknownProvider}"${listed && `. Runs fail unless it is among ${listed}`}.`;
      return warn(subject, detail, adviceOnProvider(route.unknownProvider));
    }
    const mirrors = isLocal ? mirrorsOf(env) : [];
    const reached = [
      ...providerOf(profile, env),
      `the registries of ${Object.keys(REGISTRIES).join(", ")}`,
      ...mirrors,
      ...profile.network,
      ...mcpHosts(profile),
    ];
    return ok(subject, `It reaches ${reached.join("; ")}.`);
  } catch (error) {
    return fail(subject, messageOf(error), "Correct the provider's variables.");
  }
}

const certificateFindings = (env: Environment): Finding[] =>
  certificatesOf(env).withheld.map((name) =>
    warn(name, "Its file holds a private key, so no run gets it.", "Point it at a file of certificates alone."),
  );

/** The check of confinement tells of the profiles that have none. */
export const checkNetwork: Check = ({ env, settings }) => [
  ...[...(settings?.config.profiles ?? [])]
    .filter(([, { sandbox }]) => sandbox !== "none")
    .map(([name, profile]) => networkFinding(name, profile, env)),
  ...certificateFindings(env),
];
