import { z } from "zod";
import { LOGIN } from "../core/model/roles.js";
import { AGENTS, DISPATCH_LANES, isPreset, type McpServer, RUNNERS } from "../core/model/settings.js";
import { isBranchName } from "../core/rules/pulls/rules.js";
import { cronProblem } from "../core/tools/cron.js";
import { entriesOfUrl, isLoopbackHost, parseEntry } from "../core/tools/hosts.js";
import { LIMITS } from "../core/tools/limits.js";
import { owners } from "./owners.js";
import {
  choice,
  count,
  durationOrAuto,
  flag,
  isNot,
  list,
  mapping,
  positiveDuration,
  show,
  text,
  verbatim,
} from "./values.js";

const PROFILE_NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]*$/u;
/** A server's name becomes part of each tool's name, on which the providers are strict. */
const SERVER_NAME = /^[A-Za-z][\w-]{0,31}$/;
const CREDENTIALS = new Set([
  "PRIVATE_KEY",
  "PRIVATE_KEY_PATH",
  "WEBHOOK_SECRET",
  "GITHUB_CLIENT_SECRET",
  "KANBOUNCE_TOKEN",
  "GITHUB_TOKEN",
  "GH_TOKEN",
  "GITHUB_ENTERPRISE_TOKEN",
  "GH_ENTERPRISE_TOKEN",
]);

const variableName = text
  // The value is not shown, since it may be NAME=secret.
  .regex(/^[A-Za-z_]\w*$/, "must be only a variable's name, such as MY_MODEL_KEY")
  .refine((name) => !CREDENTIALS.has(name.toUpperCase()), {
    error: ({ input }) => `${show(input)} cannot be passed on: an agent never holds a GitHub or board credential`,
  });

const host = text
  .refine(
    (entry) => parseEntry(entry) !== null,
    isNot('a host such as docs.example.com, "*.example.com" or "127.0.0.1:8080", with no scheme or path'),
  )
  .refine((entry) => entry.toLowerCase() !== "open", '"open" is no host; to allow all, write network: open')
  .refine((entry) => !isLoopbackHost(entry.toLowerCase()), {
    error: ({ input }) => `${show(input)} needs a port, as in "${input}:8080"`,
  });

const program = z
  .array(verbatim, isNot("a list of a program and its arguments, such as [./my-agent, --flag]"))
  .refine(([first]) => Boolean(first?.trim()), "must start with a program");

const shellCommand = (example: string): z.ZodType<string[], string | string[]> =>
  z
    .union([text, program], isNot(`a command such as ${example}`))
    .transform((command) => (typeof command === "string" ? ["sh", "-c", command] : command));

const EITHER_FORM = "a shell command, or a program and its arguments.";

const setup = shellCommand("npm ci").nullable().describe(`Run in the checkout before the agent: ${EITHER_FORM}`);
const verify = shellCommand("npm test")
  .nullable()
  .describe(`Must pass on the author's work before it is pushed: ${EITHER_FORM}`);

const LAST_PORT = 65_535;

const services = z
  .array(
    mapping({
      run: shellCommand("redis-server").describe(`Starts it, and stays in the foreground: ${EITHER_FORM}`),
      port: count(1)
        .refine((port) => port <= LAST_PORT, `is past the last port, ${LAST_PORT}`)
        .describe("The port on loopback at which it answers once it is ready."),
    }),
    isNot("a list of services, such as [{run: redis-server, port: 6379}]"),
  )
  .max(LIMITS.services, `is past the limit of ${LIMITS.services} services`)
  .refine((all) => new Set(all.map(({ port }) => port)).size === all.length, "has two services with one port")
  .nullable()
  .describe("Servers that are started after setup, beside the agent and beside verify.");

// The value is not shown, since it may hold a key.
const serverUrl = text
  .refine((url) => entriesOfUrl(url).some((entry) => parseEntry(entry)?.isWildcard === false), {
    error: "must be an address such as https://mcp.example.com/mcp",
    abort: true,
  })
  .refine((url) => !new URL(url).username && !new URL(url).password, "cannot have a user or a password in it");

const mcpServer = mapping({
  command: program.optional().describe("A program that serves MCP on its standard input and output."),
  url: serverUrl.optional().describe("A server that speaks MCP over HTTP."),
})
  .refine(({ command, url }) => (command === undefined) !== (url === undefined), "needs either a command or a url")
  .transform(({ command = [], url }): McpServer => (url === undefined ? { command } : { url }));

const mcpServers = z
  .record(z.string().regex(SERVER_NAME), mcpServer, {
    error: (issue) =>
      issue.code === "invalid_key"
        ? "a server's name starts with a letter, and has up to 32 letters, digits, _ and -"
        : isNot("a mapping of names to servers").error(issue),
  })
  .nullable()
  .transform((servers) => servers ?? {});

const profileKeys = mapping({
  agent: choice(...AGENTS, "acp")
    .nullable()
    .prefault(null)
    .describe("A preset, or acp for a command that speaks the Agent Client Protocol."),
  command: program
    .optional()
    .describe("The agent's program and its arguments; no shell reads them. For a preset, where its program is."),
  model: text.nullable().prefault(null).describe("The model that a preset is told to use."),
  args: list(verbatim).prefault([]).describe("More arguments for the agent."),
  env: list(variableName).prefault([]).describe("Names of the server's variables that the agent gets too."),
  skills_dirs: list(text).prefault([]).describe("Folders that each hold NAME/SKILL.md."),
  mcp_servers: mcpServers.prefault({}).describe("The MCP servers that the agent gets, by name."),
  reads: list(text).prefault([]).describe("More folders that a confined agent sees, read-only."),
  repos: z
    .array(
      text.regex(/^[\w-]+\/(?:[\w.-]+|\*)$/, isNot("OWNER/NAME or OWNER/*")),
      isNot("a list such as [acme/widgets]"),
    )
    .optional()
    .describe("The repositories that may use it. Left out, any."),
  setup: setup.prefault(null),
  verify: verify.prefault(null),
  services: services.prefault(null),
  setup_env: list(variableName).prefault([]).describe("Names of the server's variables that only setup gets."),
  timeout: positiveDuration.prefault("30m").describe("How long one run may take."),
  sandbox: choice("auto", "none").prefault("auto").describe("auto confines the agent; none turns that off."),
  network: z
    .union([choice("open"), list(host)], {
      error: (issue) =>
        Array.isArray(issue.input) && issue.code === "invalid_union"
          ? issue.errors[1]?.[0]?.message
          : isNot("a list of hosts such as [docs.example.com], or open").error(issue),
    })
    .prefault([])
    .describe(
      "Hosts that a confined agent may reach besides its provider and the package registries, or open for all. On macOS, localhost:* lets it use any port of the machine's loopback.",
    ),
  runner: choice(...RUNNERS)
    .prefault("local")
    .describe("Where it runs: on the server, or in a job on GitHub Actions."),
});

const profile = profileKeys
  .refine(({ agent, command }) => agent !== null || command !== undefined, {
    path: ["agent"],
    error: `is missing: give ${AGENTS.join(", ")}, or a command such as [./my-agent]`,
  })
  .refine(({ agent, command }) => agent !== "acp" || command !== undefined, {
    path: ["command"],
    error: "is missing: give the program that speaks ACP, such as [gemini, --acp]",
  })
  .refine(({ agent, mcp_servers }) => agent !== null || Object.keys(mcp_servers).length === 0, {
    path: ["mcp_servers"],
    error: "is only for a preset or acp; a command of your own starts its servers itself",
  })
  .refine(({ agent, model }) => isPreset(agent) || model === null, {
    path: ["model"],
    error: "is only for a preset; give a command its model in args",
  })
  .transform(({ command, repos, ...rest }) => ({
    ...rest,
    command: command ?? [rest.agent ?? ""],
    repos: repos ?? null,
  }));

const NO_AMOUNT = isNot("an amount such as 25 or 2.50");
const dollars = z
  .union([z.number().meta({ exclusiveMinimum: 0 }), z.string().regex(/^\s*\d+(?:\.\d+)?\s*$/, NO_AMOUNT)], NO_AMOUNT)
  .transform(Number)
  .pipe(z.number().positive("must be above zero"))
  .nullable()
  .prefault(null);

const limits = mapping({
  runs_per_day: count(1).nullable().prefault(100).describe("Runs that the board may start in any 24 hours."),
  open_prs_per_repo: count(1)
    .nullable()
    .prefault(20)
    .describe("Pull requests that it may have open in one repository."),
  usd_per_day: dollars.describe("Dollars that it may spend in any 24 hours."),
  usd_per_card: dollars.describe("Dollars that one card may cost."),
});

const MOST_SCHEDULES = 50;

const cron = text.superRefine((pattern, context) => {
  const problem = cronProblem(pattern);
  if (problem) context.addIssue(`${show(pattern)} is not a cron expression such as "0 6 * * 1": ${problem}`);
});

const schedules = z
  .array(
    mapping({
      name: text.describe("Tells it from the others."),
      cron: cron.describe("Minute, hour, day, month and weekday."),
      title: text.max(LIMITS.titleCharacters, "is too long for a title").describe("The card's title."),
      body: verbatim.prefault("").describe("The card's task."),
    }),
    isNot("a list of schedules, each with a name, a cron and a title"),
  )
  .max(MOST_SCHEDULES, `is past the limit of ${MOST_SCHEDULES} schedules`)
  .refine((all) => new Set(all.map(({ name }) => name)).size === all.length, "has two schedules with one name")
  .nullable()
  .transform((all) => all ?? []);

export const settingsSchema = mapping({
  author: text.regex(PROFILE_NAME, isNot("a profile's name")).nullable().describe("The profile that writes changes."),
  reviewer: text
    .refine((name) => PROFILE_NAME.test(name) || LOGIN.test(name), isNot('a profile\'s name or "@login"'))
    .nullable()
    .describe('The profile or "@login" that reviews changes; null for no review.'),
  max_review_rounds: count(0).describe("The rounds of rework after which a machine sends a card to triage, not back."),
  settle: durationOrAuto.describe("How long to wait for more feedback before a run: auto, or a duration."),
  feedback: choice("all", "mentions").describe("Whether all comments count, or only those addressed to the App."),
  screener: text
    .regex(PROFILE_NAME, isNot("a profile's name"))
    .nullable()
    .describe("The profile that decides whether a comment in doubt is feedback."),
  instructions: text.nullable().describe("What every agent is told, in every prompt."),
  review_instructions: text.nullable().describe("What the reviewer is told too."),
  planner: text
    .regex(PROFILE_NAME, isNot("a profile's name"))
    .nullable()
    .describe("The profile that writes plans; null for the author."),
  stack: flag.describe("Whether a card starts on its one unfinished parent's branch, once that is in acceptance."),
  review_pulls: flag.describe("Whether each writer's pull request that is no draft gets a review."),
  adopt_from: list(text).describe("Logins of the bots whose pull requests are adopted when their checks fail."),
  schedules: schedules.describe("Cards that are made at set times, in UTC."),
  label: text.describe("The issue label that starts a card."),
  skills: list(text, LIMITS.skills).describe("Skills that the author is always given."),
  trusted_bots: list(text).describe("Logins of the bots whose findings are feedback."),
  dispatch_on: list(choice(...DISPATCH_LANES)).describe(
    "A card that enters one of these lanes sends a repository_dispatch.",
  ),
  base: text
    .refine(isBranchName, isNot("a branch's name"))
    .nullable()
    .describe("The branch that work starts from and merges into."),
  ignore_checks: list(text).describe("Checks whose failure never goes to the author. * stands for anything."),
  draft: flag.describe("Whether a pull request stays a draft until the agents agree."),
  second_approval: flag.describe("Whether the App's check needs approval from a writer who neither asked nor steered."),
  hold_stranger_code: flag.describe(
    "Whether work on a non-writer's issue waits for /kanban allow before CI can run it.",
  ),
  sign_off: flag.describe("Whether commits get a Signed-off-by line."),
  sign_commits: flag.describe("Whether GitHub signs the commits even where no ruleset is seen to require it."),
  setup,
  verify,
  services,
}).partial();

export const configSchema = mapping({
  owners: owners.describe("The accounts whose repositories the board serves. Left out, the one that owns the App."),
  profiles: z
    .record(z.string().regex(PROFILE_NAME), profile, {
      error: (issue) =>
        issue.code === "invalid_key"
          ? "a profile's name starts with a letter or digit, and may also have . _ -"
          : isNot("a mapping of names to profiles").error(issue),
    })
    .nullish()
    .describe("The agents, by name."),
  defaults: settingsSchema.nullish().describe("Settings that a repository's .github/kanbounce.yml may override."),
  limits: limits
    .nullable()
    .prefault({})
    .transform((given) => given ?? limits.parse({}))
    .describe("What the board may spend. null lifts a limit."),
  concurrency: count(1).prefault(2).describe("How many local runs may be live at once."),
  actions_concurrency: count(1).prefault(20).describe("How many runs on Actions may be live at once."),
  reconcile_every: positiveDuration.prefault("60s").describe("How often to ask GitHub for missed events."),
  default_workdir: text.nullable().prefault(null).describe("Absolute path of the repository for cards that name none."),
});

/** kanbounce.yml as an object. Durations are text, such as "30m". */
export type ConfigInput = z.input<typeof configSchema>;
