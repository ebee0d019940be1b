import { setTimeout as sleep } from "node:timers/promises";
import { Option } from "commander";
import { cardName } from "../../core/model/card.js";
import { isPause } from "../../core/model/holds.js";
import { repoNameIn } from "../../core/text/pasted.js";
import { clip, oneLine, requireText } from "../../core/text/plain.js";
import { LIMITS } from "../../core/tools/limits.js";
import type { CardView } from "../../core/views/cards.js";
import { absolutePath, cardPath } from "../arguments.js";
import { command } from "../command.js";
import { standing } from "../describe.js";

const POLL_MS = 300;

interface AskOptions {
  repo?: string;
  workspacePath?: string;
  base?: string;
  profile?: string;
}

/** Waiting would not bring the answer, or not for hours. */
const hasStopped = ({ turn, hold }: CardView): boolean =>
  turn.who === "nobody" ||
  turn.who === "maintainer" ||
  (hold !== null && (isPause(hold.reason) || (hold.until !== null && hold.reason !== "retry_backoff")));

export const ask = command<AskOptions>({
  usage: "ask <question>",
  summary: "Have an agent answer a question about a repository, and print the answer",
  examples: [
    'ask "Why does clearQueue leave promises pending?" --workspace-path .',
    'ask "Where is the retry limit set?" --repo acme/widgets',
  ],
  options: [
    new Option("--repo <owner/name>", "a repository that the App is installed on").argParser(repoNameIn),
    new Option("--workspace-path <path>", "a git repository on the server; a relative path is taken from this folder"),
    new Option("--base <branch>", "the branch to look at"),
    new Option("--profile <name>", "the profile that answers, if not the reviewer's"),
  ],
  async run({ api, process }, { repo, workspacePath, base, profile }, question) {
    const title = clip(oneLine(requireText("question", question)), LIMITS.titleCharacters);
    let card = await api.post<CardView>("/cards", {
      ...{ ask: true, title, body: title === question.trim() ? undefined : question, repo, base, author: profile },
      workspace_path: absolutePath(process.cwd(), workspacePath),
    });
    process.stderr.write(
      `Asked as ${cardName(card)}. If you stop waiting, \`kanbounce show ${cardName(card)}\` has the answer.\n`,
    );
    while (!hasStopped(card)) {
      await sleep(POLL_MS);
      card = await api.get<CardView>(cardPath(cardName(card)));
    }
    return { json: card, text: () => card.answer ?? standing(card), failed: card.answer === null };
  },
});
