/** On macOS a run has no loopback of its own, so each profile chooses whether it may use the machine's. */

import { networkLine } from "../../core/rules/runs/network.js";
import { ANY_LOCAL_PORT, isAnyLocalPort } from "../../core/tools/hosts.js";
import { type Check, ok, warn } from "./findings.js";

export const checkLoopback: Check = ({ settings }) => {
  if (process.platform !== "darwin") return [];
  return [...(settings?.config.profiles ?? [])].flatMap(([name, { sandbox, runner, network }]) => {
    if (sandbox === "none" || runner !== "local" || network === "open") return [];
    const subject = `localhost of ${name}`;
    const line = networkLine([...network, ANY_LOCAL_PORT]);
    return network.some(isAnyLocalPort)
      ? warn(
          subject,
          "It is open: the agent reaches every service on this machine's loopback.",
          `Take "${ANY_LOCAL_PORT}" out of \`network\`, unless its tests start servers.`,
        )
      : ok(subject, `It is closed. If its tests start servers of their own, give the profile \`${line}\`.`);
  });
};
