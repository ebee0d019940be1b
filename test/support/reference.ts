/** The parts of the manual that are made from the core's tables. */

import { ACTIONS } from "../../src/cli/commands/actions.js";
import { commandTable } from "../../src/core/commands/comment-words.js";
import { commandsBy, specOf } from "../../src/core/commands/table.js";
import { MOVES, UNFINISHED_LANES } from "../../src/core/lanes.js";
import { LANES } from "../../src/core/model.js";

const table = (headings, rows) =>
  [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

const WHOLE_SETS = new Map([
  [LANES, "any"],
  [UNFINISHED_LANES, "unfinished"],
]);

function lanesIn(lanes) {
  const others = LANES.filter((lane) => !lanes.includes(lane));
  return WHOLE_SETS.get(lanes) ?? (others.length < 4 ? `any but ${others.join(", ")}` : lanes.join(", "));
}

const fieldsOf = (name, withOptional) =>
  Object.entries(specOf(name).fields)
    .filter(([, { optional }]) => withOptional || !optional)
    .map(([field, { optional }]) => `${optional ? "optional " : ""}\`${field}\``)
    .join(", ");

/** The moves that lead nearly anywhere would hide the rest, and are only in the table. */
function diagram() {
  const edges = new Map();
  for (const [name, { from, to }] of Object.entries(MOVES).filter(([, move]) => move.to.length <= 3)) {
    for (const start of WHOLE_SETS.has(from) ? ["unfinished"] : from) {
      for (const end of to) edges.set(`${start} --> ${end}`, [...(edges.get(`${start} --> ${end}`) ?? []), name]);
    }
  }
  const lines = [...edges].map(([edge, names]) => `${edge}: ${names.join(", ")}`);
  const body = ["direction LR", 'state "any unfinished lane" as unfinished', ...lines].map((line) => `    ${line}`);
  return ["```mermaid", "stateDiagram-v2", ...body, "```"].join("\n");
}

function cliUsage({ usage, options }) {
  const words = [usage, ...options.map(({ flags }) => `[${flags}]`)].join(" ");
  return `\`${words.replace(/<(\w+)>/g, (_, word) => word.toUpperCase()).replace(/\[\w+\]/g, (word) => word.toUpperCase())}\``;
}

const PARTS = {
  diagram,
  moves: () =>
    table(
      ["Move", "From", "To", "When"],
      Object.entries(MOVES).map(([name, { from, to, when }]) => [name, lanesIn(from), lanesIn(to), when]),
    ),
  comments: commandTable,
  api: () =>
    table(
      ["Action", "Body", "Lanes", "Effect"],
      commandsBy("operator").map((name) => [
        `\`${name}\``,
        fieldsOf(name, true),
        lanesIn(specOf(name).lanes),
        specOf(name).help,
      ]),
    ),
  cli: () =>
    table(
      ["Command", "Effect"],
      ACTIONS.map((action) => [cliUsage(action), action.summary]),
    ),
  workflows: () =>
    table(
      ["`command`", "Needs", "Lanes"],
      commandsBy("workflow").map((name) => [`\`${name}\``, fieldsOf(name, false), lanesIn(specOf(name).lanes)]),
    ),
};

export const withReference = (page) =>
  page.replace(
    /<!-- generated: (\w+) -->\n.*?<!-- end -->/gs,
    (_whole, name) => `<!-- generated: ${name} -->\n\n${PARTS[name]()}\n\n<!-- end -->`,
  );
