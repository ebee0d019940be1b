/** Promise 6, for "fixed", block loops and figures. */

import { tagsIn } from "../record.js";
import { isFinished, isOpen } from "../watcher.js";
import { failuresOn, openPullOf, ownsPull, statusOf } from "./github.js";

const FIGURES = ["input_tokens", "output_tokens", "cost_usd"];

const sum = (runs, figure) => runs.reduce((total, run) => total + (run[figure] ?? 0), 0);

function fixesAreOnTheBranch({ record, repo, git, said }) {
  for (const { body } of said) {
    for (const [, short, runId] of body.matchAll(/Fixed in (\w+)\.\W+answer (\d+) /g)) {
      const run = record.runs.find(({ id }) => id === Number(runId));
      const commit = git.find(short);
      const says = `The answer of run ${runId} says "Fixed in ${short}"`;
      record.count("answers that name a fix");
      if (!commit || !git.carries(git.lastHead(repo.id, run.branch), commit))
        record.broken(6, `${says}, which is not on the branch.`);
      else if (!git.carries(commit, run.commit)) record.broken(6, `${says}, which lacks that run's work.`);
      else if (run.commit === run.onto) record.broken(6, `${says}, and that run made no commit.`);
    }
  }
}

function loopsAreOfNamedKinds({ record }, card) {
  for (const { data } of card.events.filter(({ kind }) => kind === "block_loop_detected")) {
    const tag = tagsIn(data.reason).find((each) => record.blocksOfNoKind.has(each));
    if (tag) record.broken(6, `K${card.id} calls ${tag} a block loop, and that block named no kind.`);
  }
}

function compare(record, where, shown, facts) {
  for (const [name, fact] of Object.entries(facts)) {
    if (`${shown[name] ?? 0}` !== `${fact}`)
      record.broken(6, `${where} gives ${name} as ${shown[name]}, and it is ${fact}.`);
  }
}

const spendingOf = (runs) => ({
  runs: runs.length,
  ...Object.fromEntries(FIGURES.map((figure) => [figure, sum(runs, figure)])),
});

function viewAddsUp({ record, repo }, card) {
  for (const run of card.runs) {
    const { usage } = record.runs.find(({ id }) => id === run.id) ?? {};
    // The report of a run that was stopped may never have reached a living server.
    if (run.state !== "succeeded" && run.cost_usd === null) continue;
    const facts = { input_tokens: usage?.inputTokens, output_tokens: usage?.outputTokens, cost_usd: usage?.costUsd };
    compare(record, `Run ${run.id}`, run, facts);
  }
  compare(record, `K${card.id}`, card.spending, spendingOf(card.runs));
  const pull = !isFinished(card) && openPullOf(repo, card);
  if (pull) compare(record, `K${card.id}`, card.checks, { failed: failuresOn(repo, pull.headSha) });
}

function statusAddsUp({ record, repo }, card) {
  const footer = /<sub>(.*)<\/sub>/.exec(statusOf(repo, card)?.body)?.[1] ?? "";
  const read = (pattern) => Number(pattern.exec(footer)?.[1].replaceAll(",", "") ?? 0);
  const shown = {
    round: read(/Rework round (\d+)/),
    open: read(/(\d+) items? of feedback open/),
    runs: read(/(\d+) runs?\b/),
    tokens: read(/([\d,]+) tokens/),
    dollars: read(/\$(\d+\.\d+)/),
  };
  compare(record, `The status comment of K${card.id}`, shown, {
    round: card.review_rounds,
    open: card.feedback.filter(isOpen).length,
    runs: card.runs.length,
    tokens: sum(card.runs, "input_tokens") + sum(card.runs, "output_tokens"),
    dollars: sum(card.runs, "cost_usd"),
  });
}

export function statsAddUp({ record, cards, watcher }) {
  const { lanes, total } = watcher.board.stats();
  const counts = Object.keys(lanes).map((lane) => [lane, cards.filter((card) => card.lane === lane).length]);
  compare(record, "The board's count", lanes, Object.fromEntries(counts));
  compare(record, "The board's total", total, spendingOf(cards.flatMap(({ runs }) => runs)));
}

export function factsAreTrue(end) {
  fixesAreOnTheBranch(end);
  for (const card of end.cards) {
    loopsAreOfNamedKinds(end, card);
    viewAddsUp(end, card);
    if (ownsPull(end.cards, card) && statusOf(end.repo, card)) statusAddsUp(end, card);
  }
}
