/** What the board says of a card's network. */

import { type Context, repoOf, settingsFor } from "../context.js";
import type { Card } from "../model.js";
import type { Profile } from "../settings.js";
import { code } from "../words/markdown.js";

const RUNS_LOOKED_AT = 4;

const isOpen = ({ sandbox, network }: Profile): boolean => sandbox === "none" || network === "open";

const hasPrivateCodeAndStrangersWords = (context: Context, card: Card): boolean =>
  card.byStranger && repoOf(context, card)?.isPublic === false;

/** A registry takes uploads too, so a stranger could have a private repository's code sent there. */
export const isSealed = (context: Context, card: Card, profile: Profile): boolean =>
  !isOpen(profile) && hasPrivateCodeAndStrangersWords(context, card);

/** Only people's merges reach such a base, so a setup on it may reach more hosts, and fill the cache of other cards. */
export const trustsBase = (context: Context, card: Card): boolean =>
  [null, repoOf(context, card)?.defaultBranch, settingsFor(context, card).base].includes(card.base);

/** For the prompt. */
export function describeNetwork(context: Context, card: Card, profile: Profile): string | false {
  if (isOpen(profile)) return false;
  const reached = [
    ...(isSealed(context, card, profile) ? [] : ["the package registries"]),
    ...[profile.network].flat().map(code),
  ];
  const what =
    reached.length > 0 ? `Through HTTPS_PROXY you reach only ${reached.join(", ")}.` : "You have no network.";
  return `${what} If you need another host, say which, and do not try to get round that.`;
}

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
      return isExpected ? `${name} has ${code("sandbox: none")}, so its network is open.` : [];
    }
    const refused = refusedHosts.filter((entry) => !listed.includes(entry));
    if (refused.length === 0) return [];
    const line = `network: [${[...listed, ...refused].map((entry) => JSON.stringify(entry)).join(", ")}]`;
    const why = isSealed(context, card, profile)
      ? " On a stranger's issue here, only the setup reaches the registries."
      : "";
    return `${name} was refused ${refused.map(code).join(", ")}.${why} If it should reach that, the operator gives the profile ${code(line)} in kanbounce.yml.`;
  });
}
