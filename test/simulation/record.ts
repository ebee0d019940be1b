export const BOT = "kanbounce[bot]";
export const WRITERS = ["maintainer", "teammate"];
export const OUTSIDERS = ["reader", "triager", "stranger", "noisy[bot]"];

/** Each text that anyone writes has a tag of its own: `w7x` from a writer, `s8x` from anyone else. */
export const tagsIn = (text) => text.match(/\b[ws]\d+x\b/g) ?? [];

/** What people and agents did, kept apart from the board so that the board can be judged by it. */
export class Record {
  trace = [];
  tally = {};
  violations = [];
  /** `{ kind, id, number, by, tag, owed, withdrawn }`, with the tag of its latest version. */
  posts = [];
  /** `{ name, number, by, tag, owed }` */
  commands = [];
  /** `{ id, dealtWith }` */
  runs = [];
  /** Outsiders' tags that were in an issue when a writer asked for it to be worked on. */
  vouchedFor = new Set();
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
    this.violations.push({ promise, text });
    this.note(`BROKEN ${promise}: ${text}`);
  }

  tag(by) {
    return `${OUTSIDERS.includes(by) ? "s" : "w"}${++this.#tags}x`;
  }

  foreignTags(text) {
    return tagsIn(text).filter((tag) => tag.startsWith("s") && !this.vouchedFor.has(tag));
  }

  runStarted(id, brief, prompt) {
    const items = brief.feedback.map(({ kind, body }) => tagsIn(body)[0] ?? kind);
    this.note(`run ${id} starts: ${brief.role} of K${brief.card.id} with [${items}]`);
    this.count("agents: runs started");
    for (const tag of this.foreignTags(prompt + JSON.stringify(brief))) this.broken(4, `${tag} reached run ${id}.`);
    for (const tag of items.filter((item) => tagsIn(item).length > 0 && !prompt.includes(item))) {
      this.broken(1, `${tag} is in the brief of run ${id}, and not in its prompt.`);
    }
    const run = { id, dealtWith: [] };
    this.runs.push(run);
    return run;
  }
}
