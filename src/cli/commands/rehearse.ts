import { Option } from "commander";
import { repoNameIn, requireRepoName } from "../../core/text/pasted.js";
import type { Report } from "../../rehearsal/report.js";
import { command } from "../command.js";
import type { Surroundings } from "../session.js";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const LONGEST_ANSWER = 100;

const planFor = (repo: string, webUrl: string): string => `As the App, this will create in ${webUrl}/${repo}:
  an issue, with no label
  a branch under kanbounce/, with two commits to one new file. Pushing them may start the repository's CI.
  a pull request, with a check, a status comment, a review comment and a reply
It uses no model and merges nothing. Then it closes the pull request and the issue, which GitHub keeps, and deletes
the branch.
`;

async function confirm({ stdin, stderr }: Surroundings): Promise<void> {
  stderr.write("Go on? [y/N] ");
  let typed = "";
  for await (const chunk of stdin) {
    typed += chunk;
    if (typed.includes("\n") || typed.length > LONGEST_ANSWER) break;
  }
  if (typed === "") throw new Error("There was no answer, so nothing was created. Add --yes to go on without one.");
  if (!/^y(es)?$/i.test(typed.split("\n")[0]?.trim() ?? "")) throw new Error("Nothing was created.");
}

function describe({ repo, ok, versions, steps, left }: Report): string {
  const margin = " ".repeat("skipped  ".length);
  const lines = steps.map(({ status, name, detail }) =>
    `${status.padEnd(margin.length)}${name}${detail && `: ${detail}`}`.replaceAll("\n", `\n${margin}`),
  );
  return [
    `Rehearsal on ${repo} (${versions})`,
    lines.join("\n"),
    ...(left.length > 0 ? [`Remove by hand:\n${left.map((thing) => `  ${thing}`).join("\n")}`] : []),
    ok ? "The installation works." : "The rehearsal did not pass.",
  ].join("\n\n");
}

export const rehearse = command<{ yes?: true }>({
  usage: "rehearse <repo>",
  summary: "Prove the App's installation on OWNER/NAME with a scripted card and no model, and clean up",
  examples: ["rehearse acme/widgets", "rehearse acme/widgets --yes --json"],
  options: [new Option("--yes", "do not ask first")],
  async run(session, { yes }, given) {
    const repo = repoNameIn(given);
    requireRepoName(repo);
    const { env } = session;
    const { stderr } = session.process;
    const { appOf, ownersOf } = await import("../../config/server.js");
    const app = appOf(env);
    if (!app) throw new Error("There are no GitHub App credentials. Run `kanbounce serve`, and choose Connect GitHub.");
    const owners = ownersOf(env);
    stderr.write(planFor(repo, app.webUrl));
    if (!yes) await confirm(session.process);

    const { runRehearsal } = await import("../../rehearsal/rehearse.js");
    const interruption = new AbortController();
    // A second Ctrl-C is caught too: the clean-up has its own time limit.
    const interrupt = (): void => interruption.abort(new Error("It was interrupted."));
    for (const signal of SIGNALS) process.on(signal, interrupt);
    try {
      const onStep = (name: string): void => void stderr.write(`${name}...\n`);
      const report = await runRehearsal({ repo, app, owners, env, signal: interruption.signal, onStep });
      return { json: report, text: () => describe(report), failed: !report.ok };
    } finally {
      for (const signal of SIGNALS) process.off(signal, interrupt);
    }
  },
});
