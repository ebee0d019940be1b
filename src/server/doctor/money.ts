import { isPreset, type Profile } from "../../core/model/settings.js";
import { priceOf } from "../../runner/agent/prices.js";
import { NO_FIGURES } from "../../runner/agent/usage.js";
import { assumedModel } from "../../runner/presets/driver.js";
import { PRESETS } from "../../runner/presets/index.js";
import { type Check, type Finding, ok, warn } from "./findings.js";

const BY_RUNS = "Bound it with limits.runs_per_day and its timeout";

async function moneyFinding(name: string, profile: Profile, limits: string): Promise<Finding> {
  const subject = `spending of ${name}`;
  const { agent } = profile;
  if (agent === null)
    return warn(subject, `${limits} cannot see it: an agent of your own reports no tokens or dollars.`, `${BY_RUNS}.`);
  if (!isPreset(agent)) {
    const detail = `${limits} cannot see it unless its program reports dollars, or tokens and a model whose price is known.`;
    return warn(
      subject,
      detail,
      `Look for its cost in \`kanbounce stats\` after a run. If it has none, ${BY_RUNS.toLowerCase()}.`,
    );
  }
  if (PRESETS[agent].budgetArguments) return ok(subject, `${agent} reports its cost, and is told what is left.`);
  const model = assumedModel(agent, profile);
  if ((await priceOf(NO_FIGURES, model)) !== null) {
    const priced =
      model !== PRESETS[agent].usualModel?.name
        ? `the list price of ${model}`
        : `list price, or at that of ${model} where it is not known`;
    return ok(subject, `Its tokens count at ${priced}. ${agent} takes no budget, so one run can pass a limit.`);
  }
  const unless = agent === "opencode" ? ", unless opencode knows the price itself" : "";
  const cause = model === null ? "it names no model" : `the price of ${model} is not known`;
  return warn(
    subject,
    `${limits} cannot see it${unless}: ${cause}.`,
    `Name a model by its maker's id, or upgrade kanbounce for newer prices. Or ${BY_RUNS.toLowerCase()}.`,
  );
}

/** Says which profiles the limits in dollars can see. */
export const checkMoney: Check = ({ settings }) => {
  const set = (["usd_per_day", "usd_per_card"] as const).filter(
    (key) => (settings?.config.limits[key] ?? null) !== null,
  );
  const profiles = set.length > 0 ? [...(settings?.config.profiles ?? [])] : [];
  return Promise.all(profiles.map(([name, profile]) => moneyFinding(name, profile, set.join(" and "))));
};
