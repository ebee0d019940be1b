import { Option } from "commander";
import type { CardAnswer } from "../../api/cards.js";
import type { CardPage } from "../../core/board/board.js";
import { cardName } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import type { CardSummary } from "../../core/views/cards.js";
import { cardPath } from "../arguments.js";
import type { Client } from "../client.js";
import { command } from "../command.js";
import { describeCard, explainCard, laneOf } from "../describe.js";
import { repoFrom, repoOption } from "../repo-option.js";
import { filledTable } from "../table.js";

type Filter = { lane?: string; repo?: string };

const COLUMNS: [heading: string, cell: (card: CardSummary) => string | null][] = [
  ["ID", cardName],
  ["LANE", laneOf],
  ["ASSIGNEE", (card) => card.assignee],
  ["HOLD", (card) => card.hold?.reason ?? null],
  ["REPO", (card) => card.local_repo ?? card.repo],
  ["PR", (card) => card.pull_request && `#${card.pull_request.number}`],
  ["TITLE", (card) => card.title],
];

async function everyCard(api: Client, filter: Filter): Promise<CardSummary[]> {
  const cards: CardSummary[] = [];
  const query = new URLSearchParams(filter);
  for (;;) {
    const page = await api.get<CardPage>(`/cards?${query}`);
    cards.push(...page.cards);
    if (!page.next) return cards;
    query.set("after", String(page.next));
  }
}

function cardTable(cards: CardSummary[], width: number): string {
  const headings = COLUMNS.map(([heading]) => heading);
  const rows = cards.map((card) => COLUMNS.map(([, cell]) => cell(card)));
  return filledTable(headings, rows, width);
}

function noCards({ lane, repo }: Filter): string {
  if (lane || repo) return `No card is${lane ? ` in ${lane}` : ""}${repo ? ` for ${repo}` : ""}.`;
  return "The board is empty. Put the label on an issue (`kanbounce`, unless `label` is set), or run `kanbounce create TITLE`.";
}

export const list = command<Filter>({
  usage: "list",
  summary: "List the cards",
  examples: ["list", "list --lane review --repo acme/widgets"],
  options: [
    new Option("--lane <lane>", "only cards in this lane, with the questions that are over"),
    repoOption("only cards for this repository"),
  ],
  async run({ api, width, process }, given) {
    const filter = given.repo ? { ...given, repo: repoFrom(process.cwd(), given.repo) } : given;
    const cards = await everyCard(api, filter);
    const shown = cards.filter((card) => filter.lane || card.kind !== "question" || !isFinished(card));
    return { json: cards, text: () => (shown.length === 0 ? noCards(filter) : cardTable(shown, width)) };
  },
});

export const show = command({
  usage: "show <id>",
  summary: "Show a card with its runs, feedback and history",
  examples: ["show K12", "show 12 --json"],
  async run({ api, width }, _options, id) {
    const card = await api.get<CardAnswer>(cardPath(id));
    return { json: card, text: () => describeCard(card, width) };
  },
});

export const why = command({
  usage: "why <id>",
  summary: "Say whose turn it is, what holds a card, and what would move it",
  examples: ["why K12"],
  async run({ api }, _options, written) {
    const card = await api.get<CardAnswer>(cardPath(written));
    const { id, lane, paused, turn, hold, stuck } = card;
    const pending_feedback = card.feedback.filter(({ state }) => state === "pending" || state === "screening");
    return {
      json: { id, lane, paused, turn, hold, pending_feedback, stuck },
      text: () => explainCard(card, pending_feedback),
    };
  },
});
