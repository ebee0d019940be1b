/** One call as an agent makes it to its model, with a server of doctor's own in the provider's place. */

import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtemp } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseConfig } from "../../config/file.js";
import { hasOpenNetwork, type Profile } from "../../core/model/settings.js";
import { clip, oneLine } from "../../core/text/plain.js";
import { systemClock } from "../../core/tools/clock.js";
import { messageOf } from "../../core/tools/errors.js";
import { Secrets } from "../../runner/log/secrets.js";
import { confinementProblem } from "../../runner/sandbox/confine.js";
import { Launcher } from "../../runner/stage/launcher.js";
import { RunRecord } from "../../runner/stage/record.js";
import { remove } from "../../runner/tools/files.js";
import { type Check, fail, ok } from "./findings.js";

const SUBJECT = "gateway";
const QUESTION = "Is this way open?";
const LONGEST_CAUSE = 300;
const FIX = `An agent with an API key would reach no model. Try another version of Node than ${process.versions.node}, and check any firewall on loopback.`;

/** Stands in for the agent. It prints the status and the body of its answer. */
const CALLER = `
const [url, key, body] = process.argv.slice(1);
fetch(url, { method: "POST", headers: { "x-api-key": key }, body })
  .then(async (answer) => console.log(answer.status, await answer.text()))
  .catch((error) => console.log(String(error.cause ?? error)));`;

/** Sends the body back, to whoever has the key. */
const echoServer = (key: string): Server =>
  createServer((request, response) =>
    request.headers["x-api-key"] === key
      ? request.pipe(response)
      : response.writeHead(401).end("The key was not added."),
  );

/** Returns what the caller printed, or else how it ended. */
async function callFrom(profile: Profile, env: NodeJS.ProcessEnv, folder: string): Promise<string> {
  const record = new RunRecord(join(folder, "run"));
  const marker = await record.begin();
  const parts = { machine: { env, clock: systemClock }, record, marker, secrets: new Secrets([]) };
  const launcher = new Launcher(
    { ...parts, logPath: join(folder, "log"), signal: new AbortController().signal },
    profile,
  );
  const key = randomBytes(16).toString("hex");
  const provider = echoServer(key);
  try {
    await once(provider.listen(0, "127.0.0.1"), "listening");
    const standIn = await launcher.network.openGateway();
    const held = standIn({ key, baseUrl: `http://127.0.0.1:${(provider.address() as AddressInfo).port}/v1` });
    const command = [...profile.command, `${held.baseUrl}/messages`, held.key, QUESTION];
    const launch = { command, env: { NODE_NO_WARNINGS: "1" }, input: "" };
    const place = { checkout: join(folder, "checkout"), home: join(folder, "home"), notes: folder, reads: [] };
    const connection = await launcher.network.connect({ provider: { named: [], usual: [] }, reach: "nothing" });
    // Of an agent's step, the output is only in the log.
    const { output, failure } = await launcher
      .run({ step: "verify", launch, place, connection })
      .finally(connection.close);
    return output || (failure?.error ?? "No answer came.");
  } finally {
    launcher.close();
    provider.close().closeAllConnections();
  }
}

export const checkGateway: Check = async ({ env, settings }) => {
  if (!settings) return [];
  const isWalled = (profile: Profile): boolean => profile.runner === "local" && !hasOpenNetwork(profile);
  // A lack of confinement has its own finding.
  const isConfined = [...settings.config.profiles.values()].some(isWalled) && !confinementProblem(env.PATH);
  const keys = { command: [process.execPath, "-e", CALLER], timeout: "20s", sandbox: isConfined ? "auto" : "none" };
  const profile = parseConfig({ profiles: { probe: keys } }, "/").profiles.get("probe") as Profile;
  const folder = await mkdtemp(join(tmpdir(), "kanbounce-gateway-"));
  const said = await callFrom(profile, env, folder).catch(messageOf);
  await remove(folder);
  const call = `A call from ${isConfined ? "a confined" : "a"} program to a server of doctor's own`;
  return said.split("\n").includes(`200 ${QUESTION}`)
    ? [ok(SUBJECT, `${call} got its key, and its answer.`)]
    : [fail(SUBJECT, `${call} failed: ${clip(oneLine(said), LONGEST_CAUSE)}`, FIX)];
};
