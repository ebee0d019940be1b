import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { Option } from "commander";
import { configPath } from "../../config/environment.js";
import { AGENTS, type Agent } from "../../core/model/settings.js";
import { JOB_WORKFLOW } from "../../core/rules/runs/remote.js";
import { repoNameIn } from "../../core/text/pasted.js";
import { plural } from "../../core/text/plain.js";
import { messageOf } from "../../core/tools/errors.js";
import { findProgram } from "../../runner/tools/programs.js";
import type { Finding } from "../../server/doctor/findings.js";
import { AGENT_WORKFLOW } from "../agent-workflow.js";
import { command, type Output } from "../command.js";
import type { Session } from "../session.js";
import { starterConfig } from "../starter.js";

const PACKAGES: Record<Agent, string> = {
  claude: "@anthropic-ai/claude-code",
  codex: "@openai/codex",
  gemini: "@google/gemini-cli",
  opencode: "opencode-ai",
};

const NEXT_STEPS = `Next:
  kanbounce doctor    checks the agents, their logins and confinement
  kanbounce serve     runs the board, and prints a link to it, where you can connect GitHub
  kanbounce create "Add a greeting" --workspace-path /path/to/repo`;

const configFile = ({ env, process }: Session): string => resolve(process.cwd(), configPath(env));

function installedAgents(path: string | undefined): Agent[] {
  return AGENTS.filter((agent) => path !== undefined && findProgram(agent, path) !== null);
}

function writeNew(
  path: string,
  text: string,
  advice = "Check it with `kanbounce doctor`, or move it away first.",
): void {
  try {
    writeFileSync(path, text, { flag: "wx" });
  } catch (error) {
    throw new Error(
      (error as NodeJS.ErrnoException).code === "EEXIST"
        ? `${path} already exists, and was left as it is. ${advice}`
        : `Cannot write ${path}: ${messageOf(error)}`,
    );
  }
}

function howToInstall(): string {
  const commands = AGENTS.map((agent) => `  npm install -g ${PACKAGES[agent].padEnd(27)}# agent: ${agent}`);
  return `No agent was found on PATH. Install one, and name it in each profile:\n${commands.join("\n")}`;
}

const ACTIONS_STEPS = `Next:
  In that file, replace OWNER with the owner of your copy of kanbounce, and main with the server's commit.
  Have it install your agent, and commit it to the repository's default branch.
  In the repository's settings, add the variable KANBOUNCE_URL and the secret ANTHROPIC_API_KEY.
  On the server, set KANBOUNCE_URL, and give a profile \`runner: actions\`.`;

function writeWorkflow({ process }: Session): Output {
  const path = resolve(process.cwd(), JOB_WORKFLOW);
  mkdirSync(dirname(path), { recursive: true });
  writeNew(path, AGENT_WORKFLOW, "Move it away first.");
  return { json: { path }, text: () => `Wrote ${path}.\n\n${ACTIONS_STEPS}` };
}

export const init = command<{ actions?: boolean }>({
  usage: "init",
  summary: "Find the installed agents, and write a kanbounce.yml for them",
  examples: ["init", "init --actions"],
  options: [new Option("--actions", "instead, write the workflow that runs agents on Actions into this repository")],
  async run(session, { actions }) {
    if (actions) return writeWorkflow(session);
    const path = configFile(session);
    const found = installedAgents(session.env.PATH);
    // Another agent, if there is one, does not share the writer's blind spots.
    const [writer = AGENTS[0], reviewer = writer] = found;
    const { asYaml, suggestCommands } = await import("../../config/suggest.js");
    const suggested = await suggestCommands((name) =>
      readFile(resolve(session.process.cwd(), name), "utf8").catch(() => null),
    );
    const lines = asYaml(suggested);
    const [setup, verify] = ["setup:", "verify:"].map((key) => lines.find((line) => line.startsWith(key)));
    writeNew(path, starterConfig(writer, reviewer, setup, verify));
    const paragraphs = [
      `Wrote ${path}: ${writer} writes, and ${reviewer} reviews.`,
      found.length > 0 ? `Found on PATH: ${found.join(", ")}.` : howToInstall(),
      ...(lines.length > 0
        ? [
            `For the repository in this folder, these look right. They are in the file, commented out:\n  ${lines.join("\n  ")}`,
          ]
        : []),
      NEXT_STEPS,
    ];
    return { json: { path, found, writer, reviewer, suggested }, text: () => paragraphs.join("\n\n") };
  },
});

function describeFindings(findings: Finding[]): string {
  const margin = " ".repeat("warn  ".length);
  const entries = findings.map(({ status, subject, detail, fix }) =>
    `${status.padEnd(margin.length)}${subject}: ${detail}${fix ? `\nFix: ${fix}` : ""}`.replaceAll("\n", `\n${margin}`),
  );
  const count = (wanted: Finding["status"]): number => findings.filter(({ status }) => status === wanted).length;
  return `${entries.join("\n")}\n\n${plural(count("fail"), "failure")}, ${plural(count("warn"), "warning")}.`;
}

export const doctor = command<{ repo?: string }>({
  usage: "doctor",
  summary: "Check the configuration, this machine and the GitHub App, and say how to fix what is wrong",
  examples: ["doctor", "doctor --json", "doctor --repo acme/widgets"],
  options: [
    new Option(
      "--repo <repo>",
      "also check OWNER/NAME or an absolute path out, and try its setup and verify commands",
    ).argParser(repoNameIn),
  ],
  async run(session, { repo }) {
    const { examine } = await import("../../server/doctor/examine.js");
    const findings = await examine(session.env, configFile(session), repo);
    const failed = findings.some(({ status }) => status === "fail");
    return { json: { ok: !failed, findings }, text: () => describeFindings(findings), failed };
  },
});
