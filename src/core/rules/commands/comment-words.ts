/** The words that follow `/kanban`: the table's commands that a person may give, and those that are no command on a card. */

import { type CommandName, commandsBy, specOf } from "./table.js";

export interface CommentWord {
  /** A text runs on to the next command or the comment's end. */
  takes: "nothing" | "word" | "optional word" | "flag" | "options" | "text" | "optional text";
  argument?: string;
  /** What it must be written on. */
  on: "anything" | "issue" | "pull request" | "card";
  help: string;
  command?: CommandName;
  /** The command's field that the argument fills. */
  field?: string;
}

function wordFor(command: CommandName): [string, CommentWord] {
  const { comment, fields, help } = specOf(command);
  const [field, spec] = (comment?.argument && Object.entries(fields)[0]) || [];
  const takes = !spec
    ? "nothing"
    : spec.type === "text" || spec.type === "flag"
      ? spec.type
      : spec.optional
        ? "optional word"
        : "word";
  const on = command === "adopt" ? "pull request" : "card";
  return [
    comment?.word ?? command,
    { takes, argument: comment?.argument, on, help: comment?.help ?? help, command, field },
  ];
}

export const COMMENT_WORDS: ReadonlyMap<string, CommentWord> = new Map<string, CommentWord>([
  ["help", { takes: "nothing", on: "anything", help: "List the commands." }],
  ["status", { takes: "nothing", on: "card", help: "Say whose turn it is, and why." }],
  [
    "start",
    {
      takes: "options",
      argument: "[PROFILE] [base=BRANCH]",
      on: "issue",
      help: "Make a card of this issue, as the label does.",
    },
  ],
  [
    "plan",
    { takes: "options", argument: "[PROFILE] [base=BRANCH]", on: "issue", help: "Split this issue into steps first." },
  ],
  ["ask", { takes: "text", argument: "TEXT", on: "anything", help: "Have an agent answer TEXT. Nothing is changed." }],
  [
    "review",
    {
      takes: "optional text",
      argument: "[TEXT]",
      on: "pull request",
      help: "Have the reviewer comment on it. TEXT says what to look at. Nothing is pushed.",
    },
  ],
  // The text of `revise` enters the ledger with the rest of the comment, so that an edit can reach it.
  ["revise", { takes: "text", argument: "TEXT", on: "card", help: "Send TEXT to the author as feedback." }],
  [
    "remember",
    { takes: "text", argument: "TEXT", on: "anything", help: "Propose TEXT as a lesson for every later agent." },
  ],
  ...commandsBy("person")
    .filter((name) => specOf(name).comment)
    .map(wordFor),
]);

export const commentWordOf = (name: CommandName): string | undefined =>
  [...COMMENT_WORDS].find(([, { command }]) => command === name)?.[0];

export const usageOf = (word: string): string =>
  ["/kanban", word, COMMENT_WORDS.get(word)?.argument].filter(Boolean).join(" ");

const PLACES = { anything: "anywhere", card: "a card's issue or PR", issue: "an issue", "pull request": "a PR" };

/** For `/kanban help` and the manual. */
export function commandTable(): string {
  const rows = [...COMMENT_WORDS].map(([word, { on, help }]) => `| \`${usageOf(word)}\` | ${PLACES[on]} | ${help} |`);
  return ["| Command | On | What it does |", "| --- | --- | --- |", ...rows].join("\n");
}
