interface CommandSpec {
  /** A text runs on to the next command or the comment's end. */
  takes: "nothing" | "word" | "optional word" | "options" | "text";
  argument?: string;
  /** What it must be written on. */
  on: "anything" | "issue" | "pull request" | "card";
  /** The least access to the repository that its sender needs. */
  permission: "write";
  help: string;
}

const command = (on: CommandSpec["on"], help: string, more: Partial<CommandSpec> = {}): CommandSpec => ({
  takes: "nothing",
  on,
  permission: "write",
  help,
  ...more,
});

/** Every comment command. `/kanban help` and the manual are both made from this. */
export const COMMANDS = {
  help: command("anything", "List the commands."),
  status: command("card", "Say whose turn it is, and why."),
  start: command("issue", "Make a card of this issue, as the label does.", {
    takes: "options",
    argument: "[PROFILE] [base=BRANCH]",
  }),
  adopt: command("pull request", "Let the agents review this pull request and push to it."),
  revise: command("card", "Send TEXT to the author as feedback.", { takes: "text", argument: "TEXT" }),
  retry: command("card", "Run again what failed or stopped. In acceptance, review again."),
  accept: command("card", "Pass the review."),
  allow: command("card", "Let CI run the work on a non-writer's issue: that commit, or all to come.", {
    takes: "optional word",
    argument: "[COMMIT or always]",
  }),
  assign: command("card", "Make PROFILE the author.", { takes: "word", argument: "PROFILE" }),
  block: command("card", "Stop the card, and end its run.", { takes: "text", argument: "WHY" }),
  unblock: command("card", "Go on where the card stopped."),
  pause: command("card", "Start no more runs. Feedback is still recorded."),
  resume: command("card", "End the pause."),
  cancel: command("card", "End the run and archive the card. The pull request stays open."),
  note: command("card", "Leave a remark that is not feedback.", { takes: "text", argument: "TEXT" }),
} as const;

export type CommandName = keyof typeof COMMANDS;

export const isCommandName = (word: string): word is CommandName => Object.hasOwn(COMMANDS, word);

export const usageOf = (name: CommandName): string =>
  ["/kanban", name, COMMANDS[name].argument].filter(Boolean).join(" ");

export function commandTable(): string {
  const rows = (Object.keys(COMMANDS) as CommandName[]).map((name) => {
    const { on, permission, help } = COMMANDS[name];
    const place = { anything: "anywhere", card: "a card's issue or PR", issue: "an issue", "pull request": "a PR" }[on];
    return `| \`${usageOf(name)}\` | ${place} | ${permission} | ${help} |`;
  });
  return ["| Command | On | Access | What it does |", "| --- | --- | --- | --- |", ...rows].join("\n");
}
