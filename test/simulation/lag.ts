import { MINUTE, SECOND } from "../support/clock.js";

export const LONGEST_LAG = MINUTE;
/** Every list of a repository. Its refs are git's own, and its rules never change here. */
const LIST =
  /^GET \/(issues|pulls|activity|actions\/runs|.*\/(comments|events|timeline|reviews|files|check-runs|annotations|status))(\?|$)/;
const LIST_IN_GRAPHQL = /\b(reviewThreads|userContentEdits)\b/;
const OF_ONE_REVIEW = /\/reviews\/\d+\/comments/;

export const isList = (name, body) => LIST.test(name) || (name === "POST /graphql" && LIST_IN_GRAPHQL.test(body));

const copies = (rows) => rows.map((row) => ({ ...row }));
const withId = (rows, id) => rows.find((row) => row.id === id);

const listsOf = (repo) => ({
  numbered: repo.numbered.map((issue) => ({ ...issue, labels: [...issue.labels], events: [...issue.events] })),
  comments: copies(repo.comments),
  inlineComments: copies(repo.inlineComments),
  reviews: repo.reviews.map((review) => ({ ...review, comments: copies(review.comments) })),
  checkRuns: copies(repo.checkRuns),
  statuses: [...repo.statuses],
  workflowRuns: [...repo.workflowRuns],
  activity: [...repo.activity],
  resolvedThreads: new Set(repo.resolvedThreads),
});

/** A repository's lists as they have been. */
export class Past {
  /** `{ at, lists }` after each change, oldest first. */
  #states = [];

  constructor(world, repo) {
    Object.assign(this, { world, repo });
    this.remember();
  }

  remember() {
    const at = this.world.time.now();
    if (this.#states.length > 1 && this.#states.at(-1).at === at) this.#states.pop();
    this.#states.push({ at, lists: listsOf(this.repo) });
  }

  /** Each request has a lag of its own, so a list can go back in time. Nothing else runs while the stand-in answers. */
  async read(name, answer) {
    const { repo } = this;
    const { dice, record, time } = this.world;
    const lag = dice.between(2 * SECOND, dice.pick([10 * SECOND, LONGEST_LAG]));
    const state = this.#states.findLast(({ at }) => at <= time.now() - lag) ?? this.#states[0];
    record.count("faults: list lagged");
    record.count(`lists lagged: ${name.replace(/^\w+ |\?.*/g, "").replace(/[\da-f]{40}|\d+/g, "N")}`);
    if (state === this.#states.at(-1)) return answer();
    record.note(`  the next list is that of ${((time.now() - lag - time.start) / SECOND).toFixed(3)}`);
    const { lists } = state;
    const present = Object.fromEntries(Object.keys(lists).map((key) => [key, repo[key]]));
    // What is too new for its own list is found by its id all the same, with nothing under it yet.
    const issue = (number) => {
      const isIt = (each) => each.number === number;
      return lists.numbered.find(isIt) ?? { ...present.numbered.find(isIt), events: [], edits: undefined };
    };
    const parents = (key, emptied) => ({
      [key]: present[key].map((row) => withId(lists[key], row.id) ?? { ...row, [emptied]: [] }),
    });
    Object.assign(
      repo,
      lists,
      { issue },
      OF_ONE_REVIEW.test(name) && parents("reviews", "comments"),
      name.includes("/annotations") && parents("checkRuns", "annotations"),
    );
    try {
      return await answer();
    } finally {
      Object.assign(repo, present);
      delete repo.issue;
    }
  }
}
