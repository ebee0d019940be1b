const BY = "maintainer";
const OPEN_ISSUES = 4;

export const postsOfApp = (repo) =>
  [...repo.comments, ...repo.inlineComments, ...repo.reviews].filter(
    ({ author, body }) => author === repo.site.app.botLogin && body,
  );

export const isStatus = ({ body }) => body.endsWith("<!-- kanbounce:status -->");

export const pullsOf = (repo, { number }) => repo.pulls.filter(({ body }) => body.includes(`Closes #${number}\n`));

/** A person who sees only GitHub, and remembers what is owed to them. */
export class Maintainer {
  /** Each is `{ number, file, owed }`. `owed` lists `{ kind, tag, number, thread, answer, reactedTo }`. */
  issues = [];
  #tags = 0;

  constructor(dice, repo) {
    Object.assign(this, { dice, repo });
  }

  get open() {
    return this.issues.filter(({ number }) => this.repo.issue(number).state === "open");
  }

  act() {
    if (this.open.length < OPEN_ISSUES) return this.#label();
    const issue = this.dice.pick(this.open);
    const [pull] = pullsOf(this.repo, issue);
    if (!pull) return;
    if (issue.toSay-- > 0) this.#say(issue, pull);
    else this.mergeIfContent(issue);
  }

  mergeIfContent(issue) {
    const [pull] = pullsOf(this.repo, issue);
    const status = postsOfApp(this.repo).find((post) => post.number === pull?.number && isStatus(post));
    if (!status?.body.includes(", acceptance)") || issue.owed.some((debt) => this.answersTo(debt).length === 0)) return;
    this.repo.merge(BY, pull.number);
  }

  answersTo({ number, thread = null, answer, reactedTo }) {
    if (reactedTo)
      return this.repo.reactions.filter(({ subjectId, content }) => subjectId === reactedTo && content === answer);
    return postsOfApp(this.repo)
      .filter((post) => post.number === number && (post.inReplyTo ?? null) === thread && !isStatus(post))
      .flatMap(({ body }) => body.split(answer).slice(1));
  }

  #label() {
    const { dice, repo } = this;
    const file = `file${this.issues.length + 1}.txt`;
    const { number } = repo.openIssue(BY, { title: `${file} ${dice.pick(["flawed", "sound"])}`, body: "Write it." });
    const owed = [];
    this.issues.push({ number, file, owed, toSay: dice.between(1, 5) });
    if (dice.chance(0.6)) return repo.label(BY, number, "kanbounce");
    const { id } = repo.comment(BY, number, "/kanban start confined");
    owed.push({ kind: "commands", number, answer: "+1", reactedTo: id });
  }

  #say(issue, { number }) {
    const { dice, repo } = this;
    const tag = `tag${++this.#tags}x`;
    const body = `Please add ${tag}`;
    const feedback = { kind: "comments", tag, number, answer: `Answer to ${tag}` };
    const owe = (debt) => issue.owed.push(debt);
    const kind = dice.weighted({ comment: 3, onIssue: 1, inline: 4, revise: 1, refused: 2, help: 1 });
    if (kind === "inline") {
      const state = dice.pick(["commented", "changes_requested"]);
      const { comments } = repo.review(BY, number, { state, comments: [{ path: issue.file, line: 1, body }] });
      owe({ ...feedback, kind: "inline comments", thread: comments[0].id });
    } else if (kind === "onIssue") {
      // While the pull request is open, a plain comment on the issue is only context.
      repo.comment(BY, issue.number, `/kanban revise ${body}`);
      owe({ ...feedback, kind: "commands", number: issue.number });
    } else if (kind === "comment" || kind === "revise") {
      repo.comment(BY, number, kind === "revise" ? `/kanban revise ${body}` : body);
      owe(kind === "revise" ? { ...feedback, kind: "commands" } : feedback);
    } else if (kind === "refused" || issue.askedForHelp) {
      // The refusal repeats the name, which tells it from any other.
      repo.comment(BY, number, `/kanban assign ${tag}`);
      owe({ kind: "commands", number, answer: tag });
    } else {
      issue.askedForHelp = true;
      repo.comment(BY, number, "/kanban help");
      owe({ kind: "commands", number, answer: "| Command |" });
    }
  }
}
