import { BoardError } from "../../src/core/tools/errors.js";
import { isPull } from "../../src/fake-github/model.js";
import { Refusal } from "../../src/fake-github/refusal.js";
import { SECOND } from "../support/clock.js";
import { BOT, ciReport, OUTSIDERS, tagsIn, WRITERS } from "./record.js";
import { SecondThoughts } from "./second-thoughts.js";
import { Death } from "./server.js";
import { hasAgentReviewer, isFinished } from "./watcher.js";

const MOST_ISSUES = 3;
const ON_ISSUES = { openIssue: 2, label: 2, editIssue: 1, closeIssue: 1, ownPull: 0.5, pushBase: 1.5 };
/** Only beside another repository can an issue be transferred. */
const SEND_AWAY = { alone: 0.25, beside: 1.5 };
const ANYWHERE = {
  comment: 10,
  link: 3,
  command: 7,
  ask: 2,
  edit: 5,
  remove: 3,
  operate: 5,
  arrange: 4,
  thinkAgain: 6,
};
const ON_PULLS = {
  resolveThread: 3,
  review: 10,
  reply: 5,
  dismiss: 2,
  push: 3,
  check: 3,
  close: 1.5,
  reopen: 3,
  merge: 2,
  moveOn: 2.5,
};
/** These need a card in review, which few are for long. */
const IN_REVIEW = { acceptAndPush: 6, approve: 8 };
const ON_CHILDREN = { unblockChild: 5, cancelParent: 3 };
const ON_PLANS = { acceptPlan: 12, revisePlan: 3 };
const ON_STEPS = { mergeStep: 10, cancelStep: 1 };
const ON_STACKS = { mergeStep: 1, reworkBelow: 3 };
const ON_REVIEWS = { askForReview: 5 };
const COMMANDS = {
  ...{ revise: 4, note: 2, block: 2, unblock: 4, retry: 2, accept: 2, status: 1 },
  ...{ pause: 1, resume: 2, assign: 1, cancel: 0.5, start: 1, adopt: 1, allow: 2 },
};
const EDITS = { comment: "editComment", inline: "editInlineComment", review: "editReview" };
const DELETIONS = { comment: "deleteComment", inline: "deleteInlineComment" };

const request = (tag, calls) => `${calls ? "@kanbounce " : ""}Please change ${tag}.`;

/** Everyone in one repository but the App. An action returns what was done, or nothing if there was nothing to do it to. */
export class People {
  /** An issue that is opened only to be linked to. */
  #aside;
  /** Pull requests that were opened to be reviewed. */
  #offered = [];
  #secondThoughts;

  constructor(project) {
    const { world, repo, record } = project;
    Object.assign(this, { project, world, dice: world.dice, repo, record, operator: world.operator });
    this.#secondThoughts = new SecondThoughts(project, this);
  }

  act(name = this.dice.weighted(this.#choices())) {
    const by = this.dice.pick(this.dice.chance(0.25) ? OUTSIDERS : WRITERS);
    if (this.#attempt(() => this[name](by, this.dice.pick(WRITERS)))) this.record.count(`people: ${name}`);
  }

  /** An agent's review is soon over, so people who acted only at random would seldom cut one short. */
  reviewStarted() {
    if (!this.dice.chance(0.3)) return;
    this.soon(2 * SECOND, () => this.#inReview().length > 0 && this.act(this.dice.weighted(IN_REVIEW)));
  }

  openIssue(by, writer) {
    if (this.world.tasks >= MOST_ISSUES) return;
    this.world.tasks++;
    const { number } = this.repo.openIssue(by, { title: "A task", body: `Build ${this.record.tag(by)}.` });
    return `${by} opens #${number}; ${this.putLabel(writer, this.repo.issue(number))}`;
  }

  /** People mostly answer a plan or a step soon after its turn has come to them. */
  notice(card) {
    const before = this.world.watcher.history(card.id).at(-2);
    if (before?.lane === card.lane && before.hold?.reason === card.hold?.reason) return;
    if (card.lane === "archived") this.#secondThoughts.regret(card);
    const name = this.#answerTo(card);
    if (name && this.dice.chance(0.7)) this.soon(20 * SECOND, () => this.act(name));
  }

  tendPlan() {
    const name = this.dice.pick(this.project.cards.flatMap((card) => this.#answerTo(card) ?? []));
    if (name) this.act(name);
  }

  #answerTo(card) {
    const { id, kind, lane, step_of: plan, hold, stacked_on: below } = card;
    if (kind !== "plan" && plan === null) return;
    if (lane === "blocked" || lane === "triage") return "unblockStep";
    if (kind === "plan") return lane === "acceptance" ? this.dice.weighted(ON_PLANS) : undefined;
    if (hold?.reason === "awaiting_allow") return "allow";
    if (lane === "review" && !hasAgentReviewer(card)) return "passStep";
    if (lane !== "acceptance") return;
    if (below !== null) return this.dice.weighted(ON_STACKS);
    // A step that is merged at once never has a pull request standing on it.
    const isAwaited = this.#steps().some((step) => step.stacked_on === id && step.pull_request === null);
    return isAwaited ? this.dice.pick(["mergeStep", "reworkBelow", ...Array(12)]) : "mergeStep";
  }

  planIssue(by, writer) {
    this.world.tasks++;
    const { number } = this.repo.openIssue(by, { title: "A large task", body: `Build ${this.record.tag(by)}.` });
    return `${by} opens #${number}; ${this.say(writer, number, "plan")}`;
  }

  acceptPlan(by, writer) {
    const [plan] = this.#proposals();
    if (!plan) return;
    if (this.dice.chance(0.4)) this.soon(3 * SECOND, () => this.say(writer, plan.issue, "accept"));
    return this.say(by, plan.issue, "accept");
  }

  revisePlan(_by, writer) {
    const [plan] = this.#proposals();
    const tag = this.record.tag(writer);
    return plan && this.#posted("comment", this.repo.comment(writer, plan.issue, request(tag)), tag);
  }

  /** Mostly the lowest of a stack, as the board asks. */
  mergeStep(_by, writer) {
    const ready = this.#steps().filter(({ lane, pull_request }) => lane === "acceptance" && pull_request);
    const step = this.dice.chance(0.7) ? ready[0] : ready.at(-1);
    return step && this.#merge(writer, step.pull_request.number);
  }

  /** By hand, or by its author. */
  reworkBelow(_by, writer) {
    const below = this.dice.pick(this.#steps().flatMap(({ stacked_on: id }) => id ?? []));
    const number = below && this.world.watcher.card(below).pull_request?.number;
    if (!number) return;
    return this.dice.chance(0.5) ? this.#push(writer, this.repo.pull(number)) : this.say(writer, number, "revise");
  }

  passStep(_by, writer) {
    return this.commandCard(
      writer,
      this.#steps().find(({ lane }) => lane === "review"),
      "accept",
    );
  }

  unblockStep(_by, writer) {
    const isStopped = ({ kind, step_of: plan, lane }) =>
      (kind === "plan" || plan !== null) && ["blocked", "triage"].includes(lane);
    return this.commandCard(writer, this.dice.pick(this.project.cards.filter(isStopped)), "unblock");
  }

  cancelStep(_by, writer) {
    return this.commandCard(writer, this.dice.pick(this.#steps()), "cancel");
  }

  /** Of a new pull request, of that one again, or of any. An outsider's comes from a fork. */
  askForReview(by, writer) {
    if (this.#offered.length > 0) {
      const { number } = this.dice.chance(0.8) ? this.#offered[0] : this.#pull();
      return this.say(by, number, "review");
    }
    const [branch, fork] = ["offer", OUTSIDERS.includes(by) || this.dice.chance(0.3) ? "stranger" : undefined];
    const [opener, tag] = [fork ?? by, this.record.tag(fork ?? by)];
    this.repo.push(opener, branch, { "offer.txt": "by hand" }, { fork });
    const pull = this.repo.openPull(opener, {
      head: fork ? `${fork}:${branch}` : branch,
      title: "An offer",
      body: tag,
    });
    this.#offered.push(pull);
    return `${opener} opens pull #${pull.number}; ${this.say(writer, pull.number, "review")}`;
  }

  label(by) {
    return this.putLabel(OUTSIDERS.includes(by) ? "triager" : by, this.#issue());
  }

  editIssue() {
    const { author, number } = this.#issue();
    if (author === BOT) return;
    const tag = this.record.tag(author);
    this.repo.editIssue(author, number, { body: `Build ${tag}.` });
    return `${author} edits #${number} to ${tag}`;
  }

  closeIssue(by, writer) {
    const { author, number, state } = this.#issue();
    const closer = OUTSIDERS.includes(by) ? this.dice.pick(["triager", author === BOT ? writer : author]) : writer;
    if (OUTSIDERS.includes(closer) && state === "open" && this.dice.chance(0.6)) {
      if (this.dice.chance(0.4)) this.soon(20 * SECOND, () => this.closeAndReopen(writer, number));
      return this.closeAndReopen(closer, number);
    }
    this.repo[state === "open" ? "closeIssue" : "reopenIssue"](closer, number);
    return `${closer} ${state === "open" ? "closes" : "reopens"} #${number}`;
  }

  /** An issue or a pull request. */
  closeAndReopen(by, number) {
    const reopen = isPull(this.repo.issue(number)) ? "reopenPull" : "reopenIssue";
    this.soon(this.dice.pick([SECOND, 10 * SECOND]), () => {
      this.repo[reopen](by, number);
      return `${by} reopens #${number}`;
    });
    if (OUTSIDERS.includes(by)) this.record.count("people: closings and reopenings by those who cannot write");
    this.repo.closeIssue(by, number);
    return `${by} closes #${number}`;
  }

  /** The repository keeps an issue for people to talk on. */
  sendAway(_by, writer) {
    const issue = this.#issue();
    const other = this.world.projects.find((project) => project !== this.project);
    const moved = this.project.sendAway(writer, issue, issue.author !== BOT && this.dice.chance(0.8) && other);
    this.record.count(`people: issues ${moved ? "transferred" : "deleted"}`);
    if (!this.#issue())
      this.repo.openIssue(writer, { title: "Another task", body: `Build ${this.record.tag(writer)}.` });
    if (!moved) return `${writer} deletes #${issue.number}`;
    if (this.dice.chance(0.5)) other.people.soon(20 * SECOND, () => other.people.closeAndReopen(writer, moved.number));
    return `${writer} transfers #${issue.number}, which becomes ${other.repo.name}#${moved.number}`;
  }

  thinkAgain() {
    return this.#secondThoughts.about(this.project.cards);
  }

  /** A card is given another pull request in place of its own, which someone then reopens. */
  moveOn(_by, writer) {
    const isOpen = (card) => card.issue !== null && card.pull_request_state === "open" && !isFinished(card);
    const card = this.dice.pick(this.project.cards.filter(isOpen));
    if (!card) return;
    const { number } = card.pull_request;
    this.repo.closePull(writer, number);
    this.soon(5 * SECOND, () => {
      this.soon(40 * SECOND, () => this.#reopen(writer, number));
      return this.#offerOwn(writer, writer, `Closes #${card.issue}`);
    });
    return `${writer} closes pull #${number}`;
  }

  ownPull(by, writer) {
    return this.#offerOwn(by, writer, this.dice.chance(0.5) ? `Closes #${this.#issue().number}` : "");
  }

  #offerOwn(by, writer, closes) {
    const tag = this.record.tag(by);
    const head = `topic-${this.repo.pulls.length}`;
    this.repo.push(writer, head, { [`${head}.txt`]: "by hand" });
    const { number } = this.repo.openPull(by, { head, title: `Try ${tag}`, body: `${tag} ${closes}` });
    return `${by} opens pull #${number} ${closes}; ${this.say(writer, number, "adopt")}`;
  }

  pushBase(_by, writer) {
    this.repo.push(writer, "main", { "shared.txt": `at ${this.world.time.now()}` });
    return `${writer} pushes to main`;
  }

  comment(by) {
    return this.request(by, this.#conversation().number, this.dice.chance(0.15));
  }

  request(by, number, calls) {
    const tag = this.record.tag(by);
    if (calls) this.#askAbout(by, number);
    return this.#posted("comment", this.repo.comment(by, number, request(tag, calls)), tag, {
      calls,
      isDirected: calls,
    });
  }

  /** An outsider often has a say around it, or edits the issue just after. */
  ask(by) {
    const { number } = this.#conversation();
    const aside = this.dice.chance(0.5) && this.request(this.dice.pick(OUTSIDERS), number, false);
    if (this.dice.chance(0.2)) this.soon(3 * SECOND, () => this.editIssue());
    const tag = this.record.tag(by);
    const comment = this.repo.comment(by, number, `/kanban ask Why ${tag}?`);
    this.#askAbout(by, number);
    this.project.questions.push({ ...this.project.word("ask", "comment", comment), tag });
    return `${aside ? `${aside}; ` : ""}${by} on #${number}: comment ${comment.id} /kanban ask ${tag}`;
  }

  #askAbout(by, number) {
    const { title, body } = this.repo.issue(number);
    for (const tag of WRITERS.includes(by) ? tagsIn(`${title} ${body}`) : []) this.record.askedAbout.add(tag);
  }

  /** A writer points to another issue, on which an outsider has had a say. */
  link(by, writer) {
    const { number } = this.#conversation();
    const opener = this.dice.pick([by, "stranger"]);
    this.#aside ??= this.repo.openIssue(opener, {
      title: `See ${this.record.tag(opener)}`,
      body: this.record.tag(opener),
    });
    const other = this.dice.chance(0.6) ? this.#aside.number : this.dice.pick(this.repo.numbered).number;
    const said = [this.dice.pick(OUTSIDERS), ...(other === this.#aside.number ? [writer] : [])].map((each) => {
      const tag = this.record.tag(each);
      return this.#posted("comment", this.repo.comment(each, other, request(tag)), tag);
    });
    const tag = this.record.tag(writer);
    const linking = this.repo.comment(writer, number, `${request(tag)} See #${other}.`);
    return [...said, `${this.#posted("comment", linking, tag)}, with a link to #${other}`].join("; ");
  }

  command(by) {
    return this.say(by, this.#conversation().number, this.dice.weighted(COMMANDS));
  }

  review(by) {
    const pull = this.#pull();
    const state = this.dice.pick(["approved", "changes_requested", "commented"]);
    const [tag, ...tags] = Array.from({ length: this.dice.between(1, 3) }, () => this.record.tag(by));
    const path = this.dice.pick(this.repo.changedFiles(pull))?.path;
    const comments = tags.map((each) => ({ path, line: 1, body: `Please change ${each}.` }));
    const review = this.repo.review(by, pull.number, { state, body: `Please change ${tag}.`, comments });
    if (state === "approved" && WRITERS.includes(by)) this.record.approvals.push(review);
    const inline = review.comments.map((comment, at) => this.#posted("inline", comment, tags[at]));
    return [state, this.#posted("review", review, tag, { isDirected: state === "changes_requested" }), ...inline].join(
      "; ",
    );
  }

  /** On GitHub, a pull request's author can do this with no write access. */
  resolveThread(by, writer) {
    const isOpenFinding = ({ id, author, inReplyTo }) =>
      author === BOT && !inReplyTo && !this.repo.resolvedThreads.has(id);
    const thread = this.dice.pick(this.repo.inlineComments.filter(isOpenFinding));
    if (!thread) return;
    this.repo.resolveThread(by, thread.id);
    return `${by} resolves thread ${thread.id}; ${this.say(writer, thread.number, "status")}`;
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
    this.repo[EDITS[post.kind]](post.by, post.id, request(tag, post.calls));
    post.tag = tag;
    post.versions.push({ ...this.project.word("edit", "event", { ...post, author: post.by }), tag });
    return `${post.by} edits ${before} to ${tag}`;
  }

  remove() {
    const post = this.#recentPost(DELETIONS);
    if (!post) return;
    this.repo[DELETIONS[post.kind]](post.by, post.id);
    Object.assign(post, { withdrawn: true, isDeleted: true });
    return `${post.by} deletes ${post.tag}`;
  }

  dismiss(_by, writer) {
    const review = this.dice.pick(this.repo.reviews.filter(({ state }) => /approved|changes/.test(state)));
    return review && this.#dismiss(writer, review);
  }

  /** An approval with nothing to add, which is often dismissed soon after. */
  approve(_by, writer) {
    const { number } = this.dice.pick(this.#inReview()).pull_request;
    const review = this.repo.review(writer, number, { state: "approved" });
    this.record.approvals.push(review);
    if (this.dice.chance(0.6)) this.soon(30 * SECOND, () => this.#dismiss(this.dice.pick(WRITERS), review));
    return `${writer} approves ${review.commitId.slice(0, 7)} on #${number}: review ${review.id}`;
  }

  acceptAndPush(_by, writer) {
    const { number } = this.dice.pick(this.#inReview()).pull_request;
    const teammate = WRITERS.find((other) => other !== writer);
    if (this.dice.chance(0.7)) this.soon(5 * SECOND, () => this.#push(teammate, this.repo.pull(number)));
    return this.say(writer, number, "accept");
  }

  unblockChild(_by, writer) {
    const children = this.#children();
    const child = children.find(({ lane }) => lane === "blocked") ?? this.dice.pick(children);
    return this.commandCard(writer, child, "unblock");
  }

  cancelParent(_by, writer) {
    const parent = this.world.watcher.card(this.dice.pick(this.dice.pick(this.#children()).parents));
    return this.world.projectOf(parent).people.commandCard(writer, parent, "cancel");
  }

  #dismiss(writer, review) {
    this.repo.dismissReview(writer, review.id);
    const ids = [review, ...review.comments].map(({ id }) => id);
    const posts = this.project.posts.filter(({ id }) => ids.includes(id));
    for (const post of posts) post.withdrawn = true;
    return `${writer} dismisses review ${review.id} ${posts.map(({ tag }) => tag)}`;
  }

  push(_by, writer) {
    return this.#push(writer, this.#pull());
  }

  #push(writer, pull) {
    const path = this.dice.pick([...this.repo.changedFiles(pull).map((file) => file.path), "notes.txt"]);
    const fork = pull.fork ?? undefined;
    // Their clone still has a branch that was deleted.
    const from = this.world.git.lastHead(this.repo.id, pull.head) ?? pull.headSha;
    const files = { [path]: `at ${this.world.time.now()}` };
    const commit = this.repo.push(fork ?? writer, pull.head, files, { fork, from });
    return `${fork ?? writer} pushes ${path} to #${pull.number}: ${commit.slice(0, 7)}`;
  }

  check() {
    const pull = this.#pull();
    const [first, second] = this.dice.chance(0.5) ? ["test", "lint"] : ["lint", "test"];
    const commit = pull.headSha;
    if (this.dice.chance(0.5)) this.soon(30 * SECOND, () => this.#report(second, pull.number, commit));
    return this.#report(first, pull.number, commit);
  }

  #report(name, number, headSha) {
    const conclusion = this.dice.pick(["failure", "failure", "success"]);
    const report = conclusion === "failure" ? ciReport(name, headSha) : "It ran.";
    if (name === "test") this.repo.checkRun(headSha, { name, conclusion, summary: report });
    else this.repo.commitStatus("ci[bot]", headSha, { context: name, state: conclusion, description: report });
    return `${name} on #${number} at ${headSha.slice(0, 7)} ends in ${conclusion}`;
  }

  close(by, writer) {
    const { number } = this.#pull();
    if (OUTSIDERS.includes(by)) return this.closeAndReopen("triager", number);
    this.repo.closePull(writer, number);
    return `${writer} closes pull #${number}`;
  }

  reopen(by, writer) {
    const pull = this.dice.pick(this.repo.pulls.filter(({ state, merge }) => state === "closed" && !merge));
    return pull && this.#reopen(OUTSIDERS.includes(by) ? "triager" : writer, pull.number);
  }

  #reopen(by, number) {
    this.repo.reopenPull(by, number);
    return `${by} reopens pull #${number}`;
  }

  merge(_by, writer) {
    return this.#merge(writer, this.#pull().number);
  }

  #merge(writer, number) {
    const method = this.dice.pick(["merge", "squash"]);
    this.repo.merge(writer, number, { method });
    const { base, head, fork } = this.repo.pull(number);
    // GitHub's button then moves what stood on that branch to its base, and a client's deletion closes it.
    const deletes = !fork && this.dice.chance(0.7) && this.project.cards.some(({ base }) => base === head);
    if (deletes) {
      this.repo.deleteBranch(writer, head, { retarget: this.dice.chance(0.6) });
      this.record.count("stacks: branches deleted from under a card");
    }
    return `${writer} merges #${number} into ${base}, by ${method}${deletes ? ", and deletes its branch" : ""}`;
  }

  operate() {
    return this.operator.call(false);
  }

  arrange() {
    return this.operator.call(true);
  }

  allow(by) {
    const card = this.dice.pick(this.#awaitingAllow());
    return card && this.commandCard(by, card, "allow");
  }

  commandCard(by, card, name) {
    if (!card) return;
    const { pull_request: pull, pull_request_state: state, issue } = card;
    const number = state === "open" ? pull.number : issue;
    return number !== null && this.say(by, number, name);
  }

  #attempt(action) {
    try {
      const done = action();
      if (done) this.record.note(`* ${this.repo.name}: ${done}`);
      return Boolean(done);
    } catch (error) {
      if (![Refusal, BoardError, Death].some((kind) => error instanceof kind)) throw error;
    }
  }

  soon(longest, action) {
    this.world.time.after(this.dice.between(0, longest), () => this.world.stormy && this.#attempt(action));
  }

  #awaitingAllow() {
    return this.project.cards.filter(({ hold }) => hold?.reason === "awaiting_allow");
  }

  #inReview() {
    return this.project.cards.filter(({ lane, pull_request }) => lane === "review" && pull_request);
  }

  #proposals() {
    return this.project.cards.filter(({ kind, lane }) => kind === "plan" && lane === "acceptance");
  }

  #steps() {
    return this.project.cards.filter((card) => card.step_of !== null && !isFinished(card));
  }

  #children() {
    return this.project.cards.filter(({ hold }) => ["waiting_for_parents", "parent_archived"].includes(hold?.reason));
  }

  #choices() {
    return {
      ...ON_ISSUES,
      ...ANYWHERE,
      sendAway: SEND_AWAY[this.world.projects.length > 1 ? "beside" : "alone"],
      ...(this.repo.pulls.length > 0 && ON_PULLS),
      ...(this.#inReview().length > 0 && IN_REVIEW),
      ...(this.#children().length > 0 && ON_CHILDREN),
      ...(this.#proposals().length > 0 && ON_PLANS),
      ...(this.#steps().length > 0 && ON_STEPS),
      ...(this.world.reviews && ON_REVIEWS),
      ...(this.#awaitingAllow().length > 0 && { allow: 25 }),
    };
  }

  putLabel(by, { number }) {
    this.repo.unlabel(by, number, "kanbounce");
    this.repo.label(by, number, "kanbounce");
    this.#vouch(by, number);
    return `${by} labels #${number}`;
  }

  #vouch(by, number) {
    if (!WRITERS.includes(by)) return;
    for (const tag of tagsIn(this.repo.issue(number).body)) this.record.vouchedFor.add(tag);
  }

  say(by, number, name, profile = "spare") {
    const tag = this.record.tag(by);
    const allow = name === "allow" && this.dice.chance(0.3) ? "always" : "";
    const isFeedback = name === "revise" || name === "steer";
    const argument = isFeedback ? request(tag) : ({ note: tag, block: tag, assign: profile, allow }[name] ?? "");
    const comment = this.repo.comment(by, number, `/kanban ${name} ${argument}`);
    if (name === "block") this.record.blocksOfNoKind.add(tag);
    if ((isPull(this.repo.issue(number)) ? ["review"] : ["start", "plan"]).includes(name)) this.#vouch(by, number);
    if (isFeedback) this.#posted("revise", comment, tag, { isDirected: true });
    this.project.commands.push({ ...this.project.word(name, "comment", comment), tag, argument });
    return `${by} on #${number}: comment ${comment.id} /kanban ${name} ${argument}`;
  }

  #posted(kind, written, tag, manner = {}) {
    const { id, number, author: by } = written;
    const versions = [{ ...this.project.word("post", kind === "revise" ? "comment" : kind, written), tag }];
    this.project.posts.push({ kind, id, number, by, tag, versions, ...manner });
    return `${by} on #${number}: ${kind} ${id} ${tag}${manner.calls ? ", calling the App" : ""}`;
  }

  #issue() {
    return this.dice.pick(this.repo.issues.filter((issue) => issue !== this.#aside));
  }

  #pull() {
    const open = this.repo.pulls.filter(({ state }) => state === "open");
    return this.dice.pick(open.length > 0 && this.dice.chance(0.9) ? open : this.repo.pulls);
  }

  #conversation() {
    return this.repo.pulls.length > 0 && this.dice.chance(0.7) ? this.#pull() : this.#issue();
  }

  #recentPost(kinds) {
    return this.dice.pick(this.project.posts.filter(({ kind, withdrawn }) => kind in kinds && !withdrawn).slice(-4));
  }
}
