import { MOVES } from "../../../src/core/model/lanes.js";
import { lanesIn, page, table, WHOLE_SETS } from "./markdown.js";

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

export const lanes = () =>
  page(
    "Lanes",
    diagram(),
    "No other move is legal. The diagram leaves out the last two.",
    table(
      ["Move", "From", "To", "When"],
      Object.entries(MOVES).map(([name, { from, to, when }]) => [name, lanesIn(from), lanesIn(to), when]),
    ),
  );
