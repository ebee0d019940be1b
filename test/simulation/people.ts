import { BoardError } from "../../src/core/errors.js";
import { isFinished } from "../../src/core/lanes.js";
import { gateHold } from "../../src/core/pulls/gate.js";
import { isPull } from "../../src/fake-github/model.js";
import { Refusal } from "../../src/fake-github/refusal.js";
import { MINUTE } from "../support/clock.js";
import { BOT, OUTSIDERS, tagsIn, WRITERS } from "./record.js";
import { Death } from "./server.js";

const MOST_ISSUES = 3;
const ON_ISSUES = { openIssue: 2, label: 2, editIssue: 1, closeIssue: 0.7, ownPull: 0.5, pushBase: 1.5 };
const ANYWHERE = { comment: 10, command: 8, edit: 5, remove: 3, operate: 4 };
const ON_PULLS = { review: 10, reply: 5, dismiss: 2, push: 3, check: 3, close: 1.5, reopen: 3, merge: 2 };
const COMMANDS = {
  ...{ revise: 4, note: 2, block: 2, unblock: 4, retry: 2, accept: 2, status: 1 },
  ...{ pause: 1, resume: 2, assign: 1, cancel: 0.5, start: 1, adopt: 1, allow: 2 },
};
const EDITS = { comment: "editComment", inline: "editInlineComment", review: "editReview" };
const DELETIONS = { comment: "deleteComment", inline: "deleteInlineComment" };

/** Everyone but the App. An action returns what was done, or nothing if there was nothing to do it to. */
export class People {
  constructor(world) {
    const { dice, repo, record, store } = world;
    Object.assign(this, { world, dice, repo, record, store });
  }

  act(name = this.dice.weighted(this.#choices())) {
    const by = this.dice.pick(this.dice.chance(0.25) ? OUTSIDERS : WRITERS);
    try {
      const done = this[name](by, this.dice.pick(WRITERS));
      if (!done) return;
      this.record.note(`* ${done}`);
      this.record.count(`people: ${name}`);
    } catch (error) {
      if (![Refusal, BoardError, Death].some((kind) => error instanceof kind)) throw error;
    }
  }

  openIssue(by, writer) {
    if (this.repo.issues.length === MOST_ISSUES) return;
    const { number } = this.repo.openIssue(by, { title: "A task", body: `Build ${this.record.tag(by)}.` });
    return `${by} opens #${number}; ${this.#label(writer, this.repo.issue(number))}`;
  }

  label(by) {
    return this.#label(OUTSIDERS.includes(by) ? "triager" : by, this.dice.pick(this.repo.issues));
  }

  editIssue() {
    const { author, number } = this.dice.pick(this.repo.issues);
    const tag = this.record.tag(author);
    this.repo.editIssue(author, number, { body: `Build ${tag}.` });
    return `${author} edits #${number} to ${tag}`;
  }

  closeIssue(by, writer) {
    const { author, number, state } = this.dice.pick(this.repo.issues);
    const closer = OUTSIDERS.includes(by) ? author : writer;
    this.repo[state === "open" ? "closeIssue" : "reopenIssue"](closer, number);
    return `${closer} ${state === "open" ? "closes" : "reopens"} #${number}`;
  }

  ownPull(by, writer) {
    const tag = this.record.tag(by);
    const head = `topic-${this.repo.numbered.length}`;
    const closes = this.dice.chance(0.5) ? `Closes #${this.dice.pick(this.repo.issues).number}` : "";
    this.repo.push(writer, head, { [`${head}.txt`]: "by hand" });
    const { number } = this.repo.openPull(by, { head, title: `Try ${tag}`, body: `${tag} ${closes}` });
    return `${by} opens pull #${number} ${closes}; ${this.#command(writer, number, "adopt")}`;
  }

  pushBase(_by, writer) {
    this.repo.push(writer, "main", { "shared.txt": `at ${this.world.time.now()}` });
    return `${writer} pushes to main`;
  }

  comment(by) {
    const { number } = this.#conversation();
    const tag = this.record.tag(by);
    return this.#posted("comment", this.repo.comment(by, number, `Please change ${tag}.`), tag);
  }

  command(by) {
    return this.#command(by, this.#conversation().number, this.dice.weighted(COMMANDS));
  }

  review(by) {
    const pull = this.#pull();
    const state = this.dice.pick(["approved", "changes_requested", "commented"]);
    const [tag, ...tags] = Array.from({ length: this.dice.between(1, 3) }, () => this.record.tag(by));
    const path = this.dice.pick(this.repo.changedFiles(pull))?.path;
    const comments = tags.map((each) => ({ path, line: 1, body: `Please change ${each}.` }));
    const review = this.repo.review(by, pull.number, { state, body: `Please change ${tag}.`, comments });
    const inline = review.comments.map((comment, at) => this.#posted("inline", comment, tags[at]));
    return [state, this.#posted("review", review, tag, state !== "approved"), ...inline].join("; ");
  }

  reply(by) {
    const parent = this.dice.pick(this.repo.inlineComments);
    const tag = this.record.tag(by);
    return parent && this.#posted("inline", this.repo.reply(by, parent.id, `Please change ${tag}.`), tag);
  }

  edit() {
    const post = this.#recentPost(EDITS);
    if (!post) return;
    const [before, tag] = [post.tag, this.record.tag(post.by)];
    this.repo[EDITS[post.kind]](post.by, post.id, `Please change ${tag}.`);
    Object.assign(post, { tag, owed: post.owed && this.#isListening(post.number) });
    return `${post.by} edits ${before} to ${tag}${post.owed ? ", owed" : ""}`;
  }

  remove() {
    const post = this.#recentPost(DELETIONS);
    if (!post) return;
    this.repo[DELETIONS[post.kind]](post.by, post.id);
    post.withdrawn = true;
    return `${post.by} deletes ${post.tag}`;
  }

  dismiss(_by, writer) {
    const review = this.dice.pick(this.repo.reviews.filter(({ state }) => /approved|changes/.test(state)));
    if (!review) return;
    this.repo.dismissReview(writer, review.id);
    const ids = [review, ...review.comments].map(({ id }) => id);
    const posts = this.record.posts.filter(({ id }) => ids.includes(id));
    for (const post of posts) post.withdrawn = true;
    return `${writer} dismisses ${posts.map(({ tag }) => tag)}`;
  }

  push(_by, writer) {
    const pull = this.#pull();
    const path = this.dice.pick([...this.repo.changedFiles(pull).map((file) => file.path), "notes.txt"]);
    this.repo.push(writer, pull.head, { [path]: `at ${this.world.time.now()}` });
    return `${writer} pushes ${path} to #${pull.number}`;
  }

  check() {
    const { number, headSha } = this.#pull();
    const conclusion = this.dice.pick(["failure", "failure", "success"]);
    if (this.dice.chance(0.5)) this.repo.checkRun(headSha, { name: "test", conclusion, summary: "It ran." });
    else this.repo.commitStatus("ci[bot]", headSha, { context: "lint", state: conclusion });
    return `a check on #${number} ends in ${conclusion}`;
  }

  close(_by, writer) {
    const { number } = this.#pull();
    this.repo.closePull(writer, number);
    return `${writer} closes pull #${number}`;
  }

  reopen(_by, writer) {
    const pull = this.dice.pick(this.repo.pulls.filter(({ state, merge }) => state === "closed" && !merge));
    if (!pull) return;
    this.repo.reopenPull(writer, pull.number);
    return `${writer} reopens pull #${pull.number}`;
  }

  merge(_by, writer) {
    const { number } = this.#pull();
    this.repo.merge(writer, number);
    return `${writer} merges #${number}`;
  }

  /** The calls behind the API's routes. */
  operate() {
    const { board, alive } = this.world.server;
    const card = this.dice.pick(this.world.cards);
    if (!alive || !board || !card) return;
    const call = this.dice.weighted({ route: 5, block: 2, unblock: 3, schedule: 1 });
    const tag = this.record.tag("operator");
    if (call === "block") board.blockTask(card.id, { reason: `Wait for ${tag}.` });
    else if (call === "unblock") board.unblockTask(card.id);
    else if (call === "schedule") board.scheduleTask(card.id, new Date(this.world.time.now() + 2 * MINUTE));
    else {
      const { routed, queued } = board.routeFeedback(card.id, { feedback: `Please change ${tag}.` });
      this.record.posts.push({ kind: "manual", by: "operator", tag, owed: routed || queued });
    }
    return `the operator calls ${call} on K${card.id} ${tag}`;
  }

  allow(by) {
    const { pull, issue } = this.dice.pick(this.#awaitingAllow());
    return this.#command(by, pull?.state === "open" ? pull.number : issue, "allow");
  }

  #awaitingAllow() {
    return this.world.cards.filter((card) => gateHold(card));
  }

  #choices() {
    const onPulls = this.repo.pulls.length > 0 && ON_PULLS;
    return { ...ON_ISSUES, ...ANYWHERE, ...onPulls, ...(this.#awaitingAllow().length > 0 && { allow: 25 }) };
  }

  #label(by, { number }) {
    this.repo.unlabel(by, number, "kanbounce");
    this.repo.label(by, number, "kanbounce");
    this.#vouch(by, number);
    return `${by} labels #${number}`;
  }

  #vouch(by, number) {
    if (!WRITERS.includes(by)) return;
    for (const tag of tagsIn(this.repo.issue(number).body)) this.record.vouchedFor.add(tag);
  }

  #command(by, number, name) {
    const tag = this.record.tag(by);
    const allow = name === "allow" && this.dice.chance(0.3) ? "always" : "";
    const argument = { revise: `Please change ${tag}.`, note: tag, block: tag, assign: "spare", allow }[name] ?? "";
    const { id } = this.repo.comment(by, number, `/kanban ${name} ${argument}`);
    const owed = WRITERS.includes(by) && this.#isListening(number);
    if (name === "start" && !isPull(this.repo.issue(number))) this.#vouch(by, number);
    if (name === "revise") this.record.posts.push({ kind: "revise", id, number, by, tag, owed });
    else this.record.commands.push({ name, number, by, tag, owed });
    return `${by} on #${number}: /kanban ${name} ${argument}${owed ? ", owed" : ""}`;
  }

  #posted(kind, { id, number, author: by }, tag, asks = true) {
    const owed = asks && WRITERS.includes(by) && this.#isListening(number);
    this.record.posts.push({ kind, id, number, by, tag, owed, card: this.#firstDraft(number) });
    return `${by} on #${number}: ${kind} ${id} ${tag}${owed ? ", owed" : ""}`;
  }

  /** Whether words here are for an agent. GitHub says what is open; the board only whether it has an unfinished card. */
  #isListening(number) {
    const { repo } = this;
    const { cards } = this.store;
    const place = repo.issue(number);
    const pullsOf = (card) => repo.pulls.filter(({ head, state }) => head === card.branch && state === "open");
    const byBranch = place.author === BOT ? cards.byBranch(repo.id, place.head) : undefined;
    const card = isPull(place) ? (cards.byPull(repo.id, number) ?? byBranch) : cards.byIssue(repo.id, number);
    if (!card || isFinished(card) || place.state !== "open") return false;
    return isPull(place) || pullsOf(card).length === 0;
  }

  /** The issue's card, while it has never had a pull request. */
  #firstDraft(number) {
    const card = this.store.cards.byIssue(this.repo.id, number);
    return card && !this.repo.pulls.some(({ head }) => head === card.branch) ? card.id : undefined;
  }

  #pull() {
    const open = this.repo.pulls.filter(({ state }) => state === "open");
    return this.dice.pick(open.length > 0 && this.dice.chance(0.9) ? open : this.repo.pulls);
  }

  #conversation() {
    return this.repo.pulls.length > 0 && this.dice.chance(0.7) ? this.#pull() : this.dice.pick(this.repo.issues);
  }

  #recentPost(kinds) {
    return this.dice.pick(this.record.posts.filter(({ kind, withdrawn }) => kind in kinds && !withdrawn).slice(-4));
  }
}
