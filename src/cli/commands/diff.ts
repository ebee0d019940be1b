import { styleText } from "node:util";
import { InvalidArgumentError, Option } from "commander";
import { type DiffView, summaryOf } from "../../core/text/diff.js";
import { reveal, revealName } from "../../core/text/invisible.js";
import { shortSha } from "../../core/text/plain.js";
import type { CardView } from "../../core/views/cards.js";
import { cardPath, wholeNumber } from "../arguments.js";
import { command } from "../command.js";
import { printable, printableJson } from "../terminal.js";

const COLOURS = { "+": "green", "-": "red", "@": "cyan" } as const;

function coloured(patch: string): string {
  let isHeader = true;
  return patch.replace(/^.+/gm, (line) => {
    isHeader = line.startsWith("diff ") || (isHeader && !line.startsWith("@@"));
    const style = isHeader ? "bold" : COLOURS[line.charAt(0) as keyof typeof COLOURS];
    return style ? styleText(style, line, { validateStream: false }) : line;
  });
}

/** A CRLF can do a terminal no harm, and `git apply` needs it. */
const plain = (patch: string): string => patch.split("\r\n").map(reveal).join("\r\n");

function remarksOn({ from, commit, total, files, notes, cautions, awaits_allow }: DiffView, id: string): string[] {
  return [
    `${shortSha(`${from}`)}..${shortSha(`${commit}`)}: ${summaryOf(total)}`,
    ...files.filter(({ patch }) => patch === null).map(({ path }) => `Left out: ${revealName(path)}`),
    ...notes,
    ...cautions,
    ...(awaits_allow ? [`To allow exactly this: kanbounce allow ${id} ${commit}`] : []),
  ];
}

/** The API takes a blank for no value, and would answer a script's unset variable with the whole change. */
function commitId(given: string): string {
  if (given.trim() === "") throw new InvalidArgumentError("It is blank.");
  return given;
}

export const diff = command<{ run?: number; unpushed?: true; since?: string; json?: true }>({
  usage: "diff <id>",
  summary: "Print a card's whole change as a patch",
  examples: ["diff K12", "diff K12 --since 4f2a9c1", "diff K12 --run 31", "diff K12 --unpushed"],
  options: [
    new Option("--run <number>", "only what this run changed, as `show` numbers it").argParser(wholeNumber),
    new Option("--unpushed", "the work that is not pushed, or waits to be allowed").conflicts("run"),
    new Option("--since <commit>", "only what is new on its branch since this commit, whoever pushed it")
      .argParser(commitId)
      .conflicts(["run", "unpushed"]),
    new Option("--json", "print JSON"),
  ],
  streams: true,
  async run({ api, process: { stdout, stderr, env } }, { run, unpushed, since, json }, id) {
    const [name, value] = Object.entries({ run, unpushed, since }).find(([, given]) => given !== undefined) ?? [];
    const query = name ? `?${name}=${encodeURIComponent(`${value}`)}` : "";
    const answer = await api.get<DiffView>(`${cardPath(id)}/diff${query}`);
    if (json) return void stdout.write(`${printableJson(answer)}\n`);
    if (answer.unavailable) {
      const isElsewhere = query === "" && (await api.get<CardView>(cardPath(id))).has_unpushed_work;
      throw new Error(`${answer.unavailable}${isElsewhere ? " Add --unpushed to read the work that waits." : ""}`);
    }
    const patch = answer.files.map((file) => file.patch ?? "").join("");
    stdout.write(stdout.columns && !env.NO_COLOR ? coloured(reveal(patch)) : plain(patch));
    // Last, where a terminal still shows it, and apart from the patch.
    stderr.write(`${printable(remarksOn(answer, id).join("\n"))}\n`);
    return undefined;
  },
});
