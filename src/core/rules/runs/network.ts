/** What the board says of a card's network. */

import { type Card, isDistrusted } from "../../model/card.js";
import { hasOpenNetwork, type Profile } from "../../model/settings.js";
import type { Context } from "../../ports/context.js";
import { code } from "../../text/markdown.js";
import { ANY_LOCAL_PORT, isAnyLocalPort } from "../../tools/hosts.js";
import { repoOf, settingsFor } from "../cards/lookups.js";

const RUNS_LOOKED_AT = 4;

const hasPrivateCodeAndStrangersWords = (context: Context, card: Card): boolean =>
  card.byStranger && repoOf(context, card)?.isPublic === false;

/** A registry takes uploads too, so a stranger could have a private repository's code sent there. */
export const isSealed = (context: Context, card: Card, profile: Profile): boolean =>
  !hasOpenNetwork(profile) && hasPrivateCodeAndStrangersWords(context, card);

/** Only people's merges reach such a base, so a setup on it may reach more hosts, and fill the cache of other cards. */
export const trustsBase = (context: Context, card: Card): boolean =>
  [null, repoOf(context, card)?.defaultBranch, settingsFor(context, card).base].includes(card.base);

/** On macOS, any port would be every service of the machine's, and every other run's proxy. */
export const networkForFork = ({ network }: Profile): Profile["network"] =>
  network === "open" ? network : network.filter((entry) => !isAnyLocalPort(entry));

/** As it is written in kanbounce.yml. */
export const networkLine = (entries: string[]): string =>
  `network: [${entries.map((entry) => JSON.stringify(entry)).join(", ")}]`;

/** For the prompt. */
export function describeNetwork(context: Context, card: Card, profile: Profile): string | false {
  if (hasOpenNetwork(profile)) return false;
  const reached = [
    ...(isSealed(context, card, profile) ? [] : ["the package registries"]),
    ...[profile.network]
      .flat()
      .filter((entry) => !isAnyLocalPort(entry))
      .map(code),
  ];
  const what =
    reached.length > 0 ? `Through HTTPS_PROXY you reach only ${reached.join(", ")}.` : "You have no network.";
  return `${what} If you need another host, say which, and do not try to get round that.`;
}

function hostsCaution(name: string, listed: string[], refused: string[], sealed: boolean): string[] {
  if (refused.length === 0) return [];
  const why = sealed ? " On a stranger's issue here, only the setup reaches the registries." : "";
  return [
    `The agent ${code(name)} was refused ${refused.map(code).join(", ")}.${why} If it should reach that, the operator gives the profile ${code(networkLine([...listed, ...refused]))} in kanbounce.yml.`,
  ];
}

const portCaution = (name: string, listed: string[]): string =>
  `The agent ${code(name)} seems to have been refused a port on localhost, which on macOS is the machine's own. If its tests need one, the operator gives the profile ${code(networkLine([...listed, ANY_LOCAL_PORT]))} in kanbounce.yml. It then reaches every service that listens there.`;

/** For the last run of each profile: what it was refused and still would be, or that nothing could be refused. */
export function networkCautions(context: Context, card: Card): string[] {
  const oldestFirst = context.store.runs.recent(card.id, RUNS_LOOKED_AT).reverse();
  const last = new Map(oldestFirst.filter(({ state }) => state !== "running").map((run) => [run.profile, run]));
  return [...last].flatMap(([name, { refusedHosts }]) => {
    const profile = context.config.profiles.get(name);
    if (!profile || profile.network === "open") return [];
    const listed = profile.network;
    if (profile.sandbox === "none") {
      const isExpected = listed.length > 0 || hasPrivateCodeAndStrangersWords(context, card);
      return isExpected ? `The agent ${code(name)} has ${code("sandbox: none")}, so its network is open.` : [];
    }
    const refused = refusedHosts.filter((entry) => !listed.includes(entry) && !isAnyLocalPort(entry));
    const lacksPort = refusedHosts.some(isAnyLocalPort) && !listed.some(isAnyLocalPort) && !isDistrusted(card);
    return [
      ...hostsCaution(name, listed, refused, isSealed(context, card, profile)),
      ...(lacksPort ? [portCaution(name, listed)] : []),
    ];
  });
}
