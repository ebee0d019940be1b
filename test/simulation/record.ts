export const BOT = "kanbounce[bot]";
export const WRITERS = ["maintainer", "teammate"];
export const OUTSIDERS = ["reader", "triager", "stranger", "noisy[bot]"];

/** Each text that anyone writes has a tag of its own: `w7x` from a writer, `s8x` from anyone else. */
export const tagsIn = (text) => text.match(/\b[ws]\d+x\b/g) ?? [];

/** The tag of the post that an item is. An edit of the issue is no post, and quotes the task's old tag and its new one. */
export const tagOfItem = ({ kind, body }) => (kind === "edit" ? undefined : tagsIn(body)[0]);

/** What CI says of a failure, by which an item shows the check and the commit that it is about. */
export const ciReport = (name, commit) => `[${name} failed at ${commit}]`;

/** What people and agents did, kept apart from the board so that the board can be judged by it. */
export class Record {
  trace = [];
  tally = {};
  violations = [];
  /** The operator's commands, as words. One has `changed` its card if that got an event. */
  calls = [];
  /** `{ id, card, branch, at, given, failures, dealtWith, skipped, setAside }`, and once it ends `{ commit, onto, verdict, usage }` */
  runs = [];
  /** GitHub's own rows for the reviews in which a writer approved, dismissed since or not. */
  approvals = [];
  /** `{ card, head }` */
  operatorAccepts = [];
  /** The cards that the operator called done, whatever became of their work. */
  completed = new Set();
  /** The tags of people's blocks that named no kind. */
  blocksOfNoKind = new Set();
  /** Outsiders' tags that were in an issue when a writer asked for it to be worked on. */
  vouchedFor = new Set();
  /** Those that were in the title or the body of an issue or pull request when a writer asked a question there. */
  askedAbout = new Set();
  #tags = 0;

  constructor(time) {
    this.time = time;
  }

  note(text) {
    this.trace.push(`${((this.time.now() - this.time.start) / 1000).toFixed(3).padStart(9)} ${text}`);
  }

  count(what, more = 1) {
    this.tally[what] = (this.tally[what] ?? 0) + more;
  }

  broken(promise, text) {
    if (this.violations.some((known) => known.text === text)) return;
    this.violations.push({ promise, text });
    this.note(`BROKEN ${promise}: ${text}`);
  }

  tag(by) {
    return `${OUTSIDERS.includes(by) ? "s" : "w"}${++this.#tags}x`;
  }

  foreignTags(text, vouched = this.vouchedFor) {
    return tagsIn(text).filter((tag) => tag.startsWith("s") && !vouched.has(tag));
  }

  runStarted({ runId: id, brief, branch, distrusted }, prompt, files) {
    const vouched = brief.role === "answerer" ? this.askedAbout : this.vouchedFor;
    const items = brief.feedback.map(({ kind, body }) => tagsIn(body)[0] ?? kind);
    this.note(`run ${id} starts: ${brief.role} of K${brief.card.id} with [${items}]`);
    this.count("agents: runs started");
    for (const tag of this.foreignTags(prompt + JSON.stringify(brief), vouched))
      this.broken(4, `${tag} reached run ${id}.`);
    if (brief.role === "answerer" && this.foreignTags(prompt, new Set()).length > 0) {
      this.count("questions: on a stranger's words");
      if (!distrusted) this.broken(4, `Run ${id} has a stranger's words, and is not confined.`);
    }
    for (const { name, text } of files) {
      // A writer who labels a stranger's issue vouches for it as a task, and not as something to link to.
      const isLinked = name.startsWith("linked-");
      const foreign = isLinked ? tagsIn(text).filter((tag) => tag.startsWith("s")) : this.foreignTags(text, vouched);
      for (const tag of foreign) this.broken(4, `${tag} reached run ${id} in ${name}.`);
      if (isLinked && tagsIn(text).length > 0) this.count("context: linked issues with writers' words");
      if (isLinked && text.includes("left out")) this.count("context: linked issues of strangers");
    }
    for (const tag of items.filter((item) => tagsIn(item).length > 0 && !prompt.includes(item))) {
      this.broken(1, `${tag} is in the brief of run ${id}, and not in its prompt.`);
    }
    const failures = brief.feedback.flatMap(({ body }) => /failed at (\w+)\]/.exec(body)?.[1] ?? []);
    const start = {
      id,
      card: brief.card.id,
      branch: branch?.name,
      at: this.time.now(),
      given: items,
      failures,
      items: brief.feedback,
    };
    const run = { ...start, dealtWith: [], skipped: [], setAside: [] };
    this.runs.push(run);
    return run;
  }
}
