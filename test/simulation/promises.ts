/** The four promises, judged once all is at rest. `Record` and `Agents` check what must hold at the start of each run. */

import { isFinished } from "../../src/core/lanes.js";
import { BOT, OUTSIDERS, tagsIn, WRITERS } from "./record.js";

const ANSWERS = {
  block: "Blocked.",
  unblock: "Unblocked.",
  retry: "Trying again.",
  accept: "Accepted.",
  pause: "Paused.",
  resume: "Resumed.",
  assign: "Assigned.",
  cancel: "Cancelled.",
  start: "Started.",
  adopt: "Adopted.",
  allow: "Allowed.",
};
/** Whoever stopped a card in one of these ways knows why. */
const CHOSEN_HOLDS = ["manual", "paused"];

const repeatsIn = (values) => new Set(values.filter((value, at) => values.indexOf(value) !== at));
/** Text is escaped on its way to GitHub. */
const lettersOf = (text) => text.replace(/&#?\w+;|\W/g, "");
const isStatus = ({ body }) => body.endsWith("<!-- kanbounce:status -->");

function fateOf({ record, cards, said, repo }, { id, tag, kind, number, card: firstDraft }) {
  const saying = (...parts) => said.some(({ body }) => parts.every((part) => body.includes(part)));
  const name = id ? `${id})` : tag;
  if (saying(` to ${tag}]`)) return "answered";
  const isShrug = ({ body }) =>
    body.split("\n> ").some((part) => part.includes(name) && part.includes("Left unanswered"));
  if (record.runs.some(({ dealtWith }) => dealtWith.includes(tag)) && said.some(isShrug)) return "reported unanswered";
  if (saying("was finished before", name)) return "reported overtaken";
  const isWaiting = (card, state) =>
    state === "pending" || (state === "delivered" && card.hold.reason === "awaiting_allow");
  const waits = (card) => card.feedback.some(({ state, body }) => isWaiting(card, state) && body.includes(tag));
  if (cards.some((card) => card.hold && waits(card))) return "waiting on a held card";
  const refusal = "/kanban revise` did nothing";
  if (kind === "revise" && said.some((post) => post.number === number && post.body.includes(refusal))) return "refused";
  // An issue is sure to be the conversation only until the second in which its card first has a pull request.
  const saidAt = repo.comments.find((comment) => comment.id === id)?.createdAt;
  const hadPull = (card) => repo.pulls.some(({ head, createdAt }) => head === card.branch && createdAt <= saidAt);
  const hasAsContext = (card) => card.comments.some(({ author, body }) => author !== "kanbounce" && body.includes(tag));
  const keepers = cards.filter((card) => card.issue === number && (card.id !== firstDraft || hadPull(card)));
  return keepers.some(hasAsContext) ? "kept as context" : null;
}

function nothingLost(end) {
  const { record, cards, repo, said } = end;
  for (const post of record.posts.filter(({ owed }) => owed)) {
    const fate = post.withdrawn ? "withdrawn" : fateOf(end, post);
    if (fate) record.count(`feedback: ${fate}`);
    else record.broken(1, `${post.tag}, a ${post.kind} by ${post.by}, is not answered, withdrawn or waiting.`);
  }
  const standing = record.posts.filter(({ withdrawn }) => !withdrawn).map(({ tag }) => tag);
  for (const card of cards) {
    const open = card.feedback.filter(({ state }) => state === "pending" || state === "delivered");
    if (open.length > 0 && !card.hold) record.broken(1, `K${card.id} rests in ${card.lane} with feedback open.`);
    for (const tag of open.flatMap(({ body }) => tagsIn(body))) {
      if (!standing.includes(tag)) record.broken(1, `${tag} was edited or withdrawn, and still waits.`);
    }
  }
  for (const { number, state, events } of repo.issues) {
    const asked = WRITERS.includes(events.findLast(({ event }) => event === "labeled").actor);
    const asksAgain = (post) => post.number === number && post.body.includes("edited since it was labelled");
    const heard = cards.some(({ issue }) => issue === number) || said.some(asksAgain);
    if (asked && state === "open" && !heard) record.broken(1, `The label on #${number} got no card.`);
  }
}

function nothingDoubled({ record, cards, repo, said }) {
  const runs = cards.flatMap((card) => card.runs);
  const succeeded = record.runs.filter(({ id }) => runs.find((run) => run.id === id).state === "succeeded");
  for (const tag of repeatsIn(succeeded.flatMap(({ dealtWith }) => dealtWith))) {
    record.broken(1, `${tag} was dealt with by two successful runs.`);
  }
  const signs = said.flatMap((post) =>
    isStatus(post)
      ? [`the status of #${post.number}`]
      : [
          ...(post.body.match(/<!-- kanbounce:\S+ -->$|\[answer [^\]]+\]/g) ?? []),
          // A comment that answers a finding quotes it.
          ...(repo.comments.includes(post) ? [] : (post.body.match(/^\[finding \d+\]/gm) ?? [])),
          ...(/^(@\S+ )?\*\*A question/.test(post.body) ? (post.body.match(/\[question \d+\]/g) ?? []) : []),
        ],
  );
  for (const sign of repeatsIn(signs)) record.broken(2, `${sign} was posted twice.`);
  const own = repo.pulls.filter(({ author, state }) => author === BOT && state === "open");
  for (const name of repeatsIn(own.map(({ body }) => /Card (K\d+)/.exec(body)[1]))) {
    record.broken(2, `The App has two pull requests open for ${name}.`);
  }
}

function commandsRunOnce({ record, cards, said }) {
  const notes = cards.flatMap((card) =>
    card.comments.filter(({ body }) => /^w\d+x$/.test(body)).map(({ body }) => `${body} on K${card.id}`),
  );
  for (const note of repeatsIn(notes)) record.broken(2, `The note ${note} was taken twice.`);
  const places = new Set(said.map(({ number }) => number).concat(record.commands.map(({ number }) => number)));
  for (const number of places) {
    for (const [name, answer] of Object.entries(ANSWERS)) {
      const given = record.commands.filter((command) => command.number === number && command.name === name);
      const isAnswer = ({ body }) => body.startsWith(answer) || body.includes(`/kanban ${name}\` did nothing`);
      const answers = said.filter((post) => post.number === number && isAnswer(post)).length;
      const byWriters = given.filter(({ by }) => WRITERS.includes(by)).length;
      const text = `/kanban ${name} on #${number}: ${byWriters} from writers, ${given.length} in all, ${answers} answers.`;
      record.count("commands answered", answers);
      if (answers > byWriters) record.broken(answers > given.length ? 2 : 4, text);
      if (answers < given.filter(({ owed }) => owed).length) record.broken(1, text);
    }
  }
}

function agreesWithGitHub({ record, repo, git }, card) {
  const open = repo.pulls.find(({ head, state }) => head === card.branch && state === "open");
  const pull = open ?? (card.pull_request && repo.pull(card.pull_request.number));
  if (!pull) return;
  const truth = `#${pull.number} ${pull.merge ? "merged" : pull.state} ${open?.headSha ?? ""}`;
  const belief = `#${card.pull_request?.number} ${card.pull_request_state} ${open ? card.head : ""}`;
  if (belief !== truth || pull.merge)
    record.broken(3, `K${card.id} in ${card.lane} has ${belief}; GitHub has ${truth}.`);
  if (!open) return;
  const has = (kind) => card.feedback.some((item) => item.kind === kind && item.state !== "withdrawn");
  const test = repo.checkRuns.findLast(({ sha, name }) => sha === open.headSha && name === "test");
  const lint = repo.statuses.findLast(({ sha }) => sha === open.headSha);
  if ([test?.conclusion, lint?.state].includes("failure") && !has("check")) {
    record.broken(1, `K${card.id} has not heard of its failed check.`);
  }
  if (!git.mergeable(repo.id, open.baseSha, open.headSha) && !has("conflict")) {
    record.broken(1, `K${card.id} has not heard of its conflict.`);
  }
}

function nothingStuckInSilence(end) {
  const { record, cards, said } = end;
  for (const card of cards) {
    const { id, lane, hold, pull_request: pull } = card;
    record.count(`cards at rest: ${lane}`);
    const status = pull && said.find((post) => post.number === pull.number && isStatus(post));
    const handedOn =
      isFinished(card) && cards.some((other) => other.id !== id && other.pull_request?.url === pull?.url);
    if (pull && !handedOn && !status?.body.includes(`(K${id}, ${lane})`)) {
      record.broken(3, `K${id} is in ${lane}, and its status comment says: ${status?.body}`);
    }
    if (isFinished(card)) continue;
    agreesWithGitHub(end, card);
    const personsTurn = lane === "acceptance" || (lane === "review" && card.reviewer.startsWith("@"));
    if (!personsTurn && !hold?.remedy) record.broken(3, `K${id} rests in ${lane} with no remedy.`);
    // This hold has a remedy, but the feedback that waits behind it was that remedy.
    if (hold?.reason === "recent_success" || (hold?.reason === "active_pr" && card.pull_request_state === "open")) {
      const asked = card.feedback.some(({ state }) => state === "pending");
      if (asked) record.broken(3, `K${id} has feedback for its author, and the guard holds it: ${hold.reason}.`);
    }
    const reason = lettersOf(card.turn.detail);
    const told = pull ? [status] : said.filter(({ number }) => number === card.issue);
    if (!told.some((post) => post && lettersOf(post.body).includes(reason))) {
      if (pull || !CHOSEN_HOLDS.includes(hold?.reason))
        record.broken(3, `GitHub was not told of K${id}: ${card.turn.detail}`);
    }
  }
}

function onlyWritersSteer({ record, cards }) {
  for (const card of cards) {
    const stored = JSON.stringify(card);
    for (const tag of new Set(record.foreignTags(stored))) record.broken(4, `${tag} is stored on K${card.id}.`);
    const events = JSON.stringify(card.events);
    for (const login of OUTSIDERS) if (events.includes(login)) record.broken(4, `${login} has moved K${card.id}.`);
  }
}

export function checkPromises({ record, repo, git, cards: stored, server }) {
  const cards = stored.map(({ id }) => server.board.getCard(id));
  const posts = [...repo.comments, ...repo.inlineComments, ...repo.reviews];
  const said = posts.filter(({ author, body }) => author === BOT && body);
  const end = { record, repo, git, cards, said };
  for (const check of [nothingLost, nothingDoubled, commandsRunOnce, nothingStuckInSilence, onlyWritersSteer])
    check(end);
  record.count("GitHub: pull requests opened by the App", repo.pulls.filter(({ author }) => author === BOT).length);
  record.count("GitHub: posts by the App", said.length);
}
