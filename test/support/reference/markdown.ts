import { LANES } from "../../../src/core/model/card.js";
import { UNFINISHED_LANES } from "../../../src/core/model/lanes.js";

const cell = (text) =>
  String(text ?? "")
    .replaceAll("|", "\\|")
    .replaceAll("\n", " ");

export const table = (headings, rows) =>
  [headings, headings.map(() => "---"), ...rows].map((cells) => `| ${cells.map(cell).join(" | ")} |`).join("\n");

export const code = (text) => `\`${text}\``;
export const codes = (names) => names.map(code).join(", ");

export const page = (title, ...parts) =>
  `${[`# ${title}`, "<!-- Made from the code by `npm run docs`. -->", ...parts].join("\n\n")}\n`;

export const WHOLE_SETS = new Map([
  [LANES, "any"],
  [UNFINISHED_LANES, "unfinished"],
]);

export function lanesIn(lanes) {
  const others = LANES.filter((lane) => !lanes.includes(lane));
  return WHOLE_SETS.get(lanes) ?? (others.length < 4 ? `any but ${others.join(", ")}` : lanes.join(", "));
}
