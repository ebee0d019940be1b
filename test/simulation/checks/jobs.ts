/** Plans, stacks and review-only cards. `Agents` checks which of them may start an author, or push. */

import { BOT, WRITERS } from "../record.js";
import { isFinished } from "../watcher.js";
import { issueClosedBy, issueOf, openPullOf } from "./github.js";
import { pullsOf } from "./timeline.js";

function stepsAreMadeOnce(end, { id, plan }) {
  const { record, repo, cards, departed } = end;
  const issue = issueOf(end, { id });
  const issues = [...repo.issues, ...[...departed.values()].map((each) => each.issue)];
  const steps = plan?.accepted_by ? plan.steps : [];
  const made = cards.filter((card) => card.step_of === id);
  const subIssues = repo.subIssues.get(issue) ?? [];
  // A step that is started again has another card, on the same issue.
  const places = new Set(made.map((card) => issueOf(end, card) ?? `K${card.id}`));
  if (places.size !== steps.length) record.broken(2, `K${id} has ${steps.length} steps, and cards for ${places.size}.`);
  const wasDone = (card) => made.some((each) => each.lane === "done" && issueOf(end, each) === card.issue);
  const live = made.filter((card) => !isFinished(card) && card.issue !== null);
  for (const card of live.filter((each) => steps.every((step) => step.card !== each.id) && !wasDone(each)))
    record.broken(3, `K${card.id} has the issue of a step, and its plan K${id} waits for another card.`);
  for (const { key, body, card: cardId } of steps) {
    const card = made.find((each) => each.id === cardId);
    const number = card && issueOf(end, card);
    // One that people removed before the board had heard of it cannot be found again.
    const isThere = (each) => each.number === number || !departed.has(each.number);
    const opened = issues.filter((each) => each.author === BOT && each.body.includes(body) && isThere(each));
    const isUnderPlan = subIssues.includes(opened[0]) || departed.has(issue) || departed.has(number);
    const isLinked = opened.length === 1 && opened[0].number === number && isUnderPlan;
    if (isLinked) record.count("plans: steps with a card and a sub-issue");
    // A step that had no issue yet when its plan's went gets none.
    else if (opened.length > 0 || number !== null || !departed.has(issue))
      record.broken(
        2,
        `Step ${key} of K${id} has #${card?.issue}, and [${opened.map(({ number }) => number)}] were opened.`,
      );
  }
}

function planIsTrue(end, { id, lane, plan, parents, runs, events }) {
  const { record, repo, watcher, said, commands, departed } = end;
  const issue = issueOf(end, { id });
  for (const run of runs.filter((each) => record.runs.some((own) => own.id === each.id && own.isMisplanned))) {
    record.count("plans: invalid");
    if (run.state === "succeeded") record.broken(6, `The invalid plan of run ${run.id} was taken.`);
  }
  if (events.filter(({ kind }) => kind === "planned").length > 1) record.count("plans: revised");
  for (const { body } of plan?.steps ?? []) {
    const posts = said.filter((post) => post.number === issue && post.body.includes(body));
    if (posts.length === 0 && departed.has(issue)) continue;
    if (posts.length !== 1) record.broken(posts.length > 1 ? 2 : 3, `${body} is posted ${posts.length} times.`);
  }
  if (!plan?.accepted_by) return;
  const accepts = commands.filter(
    (each) => each.name === "accept" && each.number === issue && WRITERS.includes(each.by),
  );
  record.count(`plans: accepted ${accepts.length > 1 ? "more than once" : "once"}`);
  const lanes = parents.map((parent) => watcher.card(parent).lane);
  if (lanes.includes("archived") && lane === "blocked") record.count("plans: held by a cancelled step");
  if (lane !== "done" || record.completed.has(id)) return;
  record.count("plans: done");
  if (!departed.has(issue) && !repo.issue(issue).events.some(({ event }) => event === "closed"))
    record.broken(6, `K${id} is done, and #${issue} was not closed.`);
}

/** A card that the operator completes is done by that word alone, and so is one that was merged into its branch. */
function workHasLanded({ record, repo, git, watcher }, card) {
  const pull = card.pull_request && repo.pull(card.pull_request.number);
  const isByWord = (id) =>
    record.completed.has(id) || (watcher.card(id).stacked_on && isByWord(watcher.card(id).stacked_on));
  if (card.lane !== "done" || isByWord(card.id)) return;
  const url = card.events.findLast(({ kind }) => kind === "pr_merged")?.data.url;
  const last = url && repo.pull(Number(/\d+$/.exec(url)));
  // Another pull request for its issue may land while its own waits in the branch below.
  const isRival = last && issueClosedBy(last) === issueOf({ watcher }, card);
  const merged = pull?.merge && !isRival ? pull : last;
  if (git.carries(repo.branchHead("main"), merged.headSha))
    record.count("done cards whose work is on the default branch");
  else record.broken(6, `K${card.id} is done, and the work of #${merged.number} is not on the default branch.`);
}

function stackIsFollowed({ record, repo, cards }, card) {
  if (card.events.some(({ kind }) => kind === "stacked")) record.count("stacks: cards stacked");
  if (card.events.some(({ kind }) => kind === "unstacked")) record.count("stacks: cards whose base was merged");
  const pull = !isFinished(card) && openPullOf(repo, card);
  const below = pull && repo.pulls.findLast(({ head }) => head === pull.base);
  if (!below) return;
  // A card that was merged into a dead branch has its pull request yet to open, from the same branch.
  const startsOver = cards.some((each) => each.branch === below.head && each.pull_request?.number !== below.number);
  // No card follows a pull request that its own has left for another branch, so people are asked for a new base.
  const isLeft = cards.some((each) => pullsOf(each).includes(below.number) && each.branch !== below.head);
  const asksPeople = isLeft && card.turn.detail.includes("change this pull request's base");
  if (below.merge && !startsOver && !asksPeople && !card.paused)
    record.broken(3, `#${pull.number} still stands on #${below.number}, which is merged.`);
  if (card.turn.detail.includes("Merge it")) record.broken(6, `K${card.id} says "Merge it" before #${below.number}.`);
}

function onlyComments({ record, repo }, { id, lane, pull_request: { number }, runs }) {
  const reviews = repo.reviews.filter((review) => review.number === number && review.author === BOT);
  const pull = repo.pull(number);
  for (const run of runs.filter(({ state, verdict }) => state === "succeeded" && verdict)) {
    const posted = reviews.filter(({ body }) => body?.includes(`[summary ${run.id}]`));
    record.count(`reviews only: posted${pull.fork ? " on a fork's" : ""}`);
    if (posted.length !== 1) record.broken(2, `The review of run ${run.id} is posted ${posted.length} times.`);
  }
  if (reviews.some(({ state }) => state !== "commented")) record.broken(6, `K${id} did more than comment.`);
  if (pull.state !== "open" && !isFinished({ lane })) record.broken(3, `K${id} has outlived #${number}.`);
}

export function jobsAreDone(end) {
  for (const card of end.cards) {
    if (card.kind === "review") onlyComments(end, card);
    if (card.kind === "plan") for (const check of [stepsAreMadeOnce, planIsTrue]) check(end, card);
    if (card.kind === "change") for (const check of [workHasLanded, stackIsFollowed]) check(end, card);
  }
}
