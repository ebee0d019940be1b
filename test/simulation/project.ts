import { People } from "./people.js";

const ROLES = { maintainer: "admin", teammate: "write", triager: "triage", reader: "read" };

/** One repository, its people, and what they have said there. The checks judge one project at a time. */
export class Project {
  /**
   * `{ kind, id, number, by, tag, versions, withdrawn }`, with the tag of its latest version. It `isDirected` if it is
   * surely for the author, and `calls` if it mentions the App. The operator's has a `card` in place of a number.
   */
  posts = [];
  /** Each `/kanban` comment, as a word with a `tag` and an `argument`. */
  commands = [];
  /** Each `/kanban ask`, as a word with a `tag`. */
  questions = [];
  /** By number, each issue that was deleted or transferred, with the comments that it had: `{ issue, comments }`. */
  departed = new Map();
  /** The ids of the comments that came here with a transferred issue. */
  arrivals = new Set();
  /** When each issue came here from the other repository. */
  arrivedAt = new Map();

  constructor(world, name) {
    const { github, record, git, watcher } = world;
    const repo = github.createRepository(name, { roles: ROLES, files: { "shared.txt": "first" } });
    Object.assign(this, { world, repo, record, git, watcher });
    this.people = new People(this);
  }

  get cards() {
    return this.watcher.cards.filter(({ repo }) => repo === this.repo.fullName);
  }

  /** What was said before the App knew the repository is history, and gets no answer. */
  get isWatched() {
    return this.world.store.repos.get(this.repo.id) !== undefined;
  }

  /** Dates what is being said now. See checks/timeline.ts. */
  word(name, surface, { id, number, author: by }) {
    return { name, surface, id, number, by, at: this.world.time.now(), isWatched: this.isWatched };
  }

  /** Deletes the issue, or transfers it to the project `to`. */
  sendAway(by, issue, to) {
    const { repo, departed } = this;
    const { number } = issue;
    departed.set(number, { issue, comments: repo.comments.filter((comment) => comment.number === number) });
    if (!to) return repo.deleteIssue(by, number);
    const moved = repo.transferIssue(by, number, to.repo);
    const copies = to.repo.comments.filter((comment) => comment.number === moved.number);
    for (const { id } of copies) to.arrivals.add(id);
    to.arrivedAt.set(moved.number, this.world.time.now());
    // They were for the card of the old issue. Whether one of the new issue heeds them is left open.
    const carry = (word) => ({ ...word, number: moved.number, isWatched: false });
    const isThere = (said) => said.number === number;
    const newId = (word) => copies[departed.get(number).comments.findIndex(({ id }) => id === word.id)]?.id ?? word.id;
    to.commands.push(...this.commands.filter(isThere).map((word) => ({ ...carry(word), id: newId(word) })));
    for (const post of this.posts.filter(isThere))
      to.posts.push({ ...post, kind: "moved", number: moved.number, versions: post.versions.map(carry) });
    return moved;
  }
}
