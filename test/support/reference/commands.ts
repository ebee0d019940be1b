import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { COMMANDS } from "../../../src/cli/commands/index.js";
import { commandTable } from "../../../src/core/rules/commands/comment-words.js";
import { commandsBy, specOf } from "../../../src/core/rules/commands/table.js";
import { code, codes, lanesIn, page, table } from "./markdown.js";

const WHO = { operator: "operator", person: "writer", workflow: "workflow" };
const action = parse(readFileSync("action.yml", "utf8"));
const described = (entries) => Object.entries(entries).map(([name, { description }]) => [code(name), description]);

function commandLine({ usage, summary, options = [], examples }) {
  const flags = options.map(({ flags, description }) => [code(flags), description]);
  const shown = ["```text", ...examples.map((example) => `kanbounce ${example}`), "```"].join("\n");
  return [
    `### ${code(usage)}`,
    summary.replace(/\.?$/, "."),
    ...(flags.length > 0 ? [table(["Option", "Meaning"], flags)] : []),
    shown,
  ];
}

export const commands = () =>
  page(
    "Commands",
    "## In a comment",
    "Write a command at the start of a line, outside code and quotes, in any letter case. `TEXT` and `WHY` run on to the next command or the comment's end, and other lines are feedback as usual. A comment holds up to 10 commands, and each runs once, however it is edited.",
    commandTable(),
    "## On a card",
    "Each is `POST /api/v1/cards/ID/NAME` and `kanbounce NAME ID`. One that needs a fresh view is refused if the card has got a commit or feedback that its giver has not seen.",
    table(
      ["Command", "Fields", "Who", "Lanes", "Fresh view", "Effect"],
      commandsBy("operator").map((name) => {
        const { fields, by, lanes, needsFreshView, help } = specOf(name);
        const names = Object.entries(fields).map(([field, { optional }]) => (optional ? `${field}?` : field));
        return [
          code(name),
          codes(names),
          by.map((kind) => WHO[kind]).join(", "),
          lanesIn(lanes),
          needsFreshView && "needed",
          help,
        ];
      }),
    ),
    "## In a workflow",
    table(["Input", "Meaning"], described(action.inputs)),
    table(["Output", "Meaning"], described(action.outputs)),
    "## On the command line",
    "An ID is `12` or `K12`. Put `--` before text that starts with a dash. Commands that end by themselves take `--json`. A refusal is exit 1, with the reason on standard error.",
    ...COMMANDS.flatMap(commandLine),
  );
