import { loadCard } from "../../../src/core/rules/cards/lookups.js";
import { HOLDS, OWN_KINDS } from "../../../src/core/rules/holds/table.js";
import { testBoard } from "../board.js";
import { code, codes, page, table } from "./markdown.js";

/** The fields of every kind of hold. */
const EXAMPLE = {
  ...{
    text: "(Its cause.)",
    kind: "decision",
    problem: { detail: "(What keeps it from running.)", remedy: "Mend that." },
  },
  ...{
    parent: 3,
    issue: 7,
    parents: [3],
    rounds: 3,
    profile: "writer",
    url: "URL",
    commit: "COMMIT",
    repo: "acme/widgets",
  },
  ...{ account: "globex", owners: ["acme"] },
  ...{ own: false, limit: 20, spent: 21, until: Date.UTC(2030, 0, 31, 9) },
};

export function holds() {
  const t = testBoard();
  const card = { ...loadCard(t.context, t.create()), lane: "triage", pull: { url: "URL" } };
  const remediesOf = (reason, kind) =>
    codes(HOLDS[reason].remedies?.({ ...EXAMPLE, reason, kind }, t.context, card).map(({ name }) => name) ?? []);
  const rows = Object.entries(HOLDS)
    .filter(([reason]) => reason !== "block")
    .map(([reason, { detail, advice, endsByItself }]) => [
      code(reason),
      detail(EXAMPLE, card),
      remediesOf(reason),
      advice?.(EXAMPLE, card),
      endsByItself && "yes",
    ]);
  return page(
    "Holds",
    "A card that cannot move has a `hold`, which `kanbounce why` prints. The figures here are examples. Of the commands, a card offers only those that would work.",
    table(["Reason", "It says", "Commands", "Advice", "Ends by itself"], rows),
    "## Blocks",
    "A block's reason is its kind. People and agents can name their own, and one that is in the table above is stored with `reported_` before it.",
    table(
      ["Kind", "Cause", "Commands"],
      Object.entries(OWN_KINDS).map(([kind, cause]) => [code(kind), cause, remediesOf("block", kind)]),
    ),
  );
}
