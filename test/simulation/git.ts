import { createHash } from "node:crypto";

const pathsOf = (...trees) => [...new Set(trees.flatMap(Object.keys))];

/** A `GitBackend` in memory, for repositories whose files have one line each. */
export class MemoryGit {
  #commits = new Map();
  /** By repository, as are the last heads. The repositories share their commits. */
  #refs = new Map();
  #lastHeads = new Map();
  #sameAs = new Map();

  /** When each commit first became the head of a branch. */
  pushedAt = new Map();

  constructor(time) {
    this.time = time;
  }

  create(repo) {
    for (const refs of [this.#refs, this.#lastHeads]) refs.set(repo, new Map());
  }

  refs(repo) {
    return this.#refs.get(repo);
  }

  /** A branch's latest commit, which outlasts its deletion. */
  lastHead(repo, branch) {
    return this.#lastHeads.get(repo).get(`refs/heads/${branch}`);
  }

  setRef(repo, ref, sha) {
    if (sha === null) this.refs(repo).delete(ref);
    else for (const refs of [this.#refs, this.#lastHeads]) refs.get(repo).set(ref, sha);
    if (ref.startsWith("refs/heads/") && !this.pushedAt.has(sha)) this.pushedAt.set(sha, this.time.now());
  }

  readFile(_repo, sha, path) {
    const line = this.#tree(sha)[path];
    return line === undefined ? null : Buffer.from(line);
  }

  diff(_repo, from, to) {
    const [before, after] = [this.#tree(from), this.#tree(to)];
    return pathsOf(after)
      .filter((path) => before[path] !== after[path])
      .map((path) =>
        path in before
          ? { path, status: "modified", patch: `@@ -1 +1 @@\n-${before[path]}\n+${after[path]}` }
          : { path, status: "added", patch: `@@ -0,0 +1 @@\n+${after[path]}` },
      );
  }

  mergeBase(_repo, one, other) {
    return [...this.#commits.keys()].findLast((sha) => this.contains(one, sha) && this.contains(other, sha)) ?? null;
  }

  messages(_repo, base, head) {
    const own = [...this.#commits.get(head).history].filter((sha) => !this.contains(base, sha));
    return own.map((sha) => this.#commits.get(sha).message);
  }

  mergeable(_repo, base, head) {
    return this.conflicts(base, head).length === 0;
  }

  /** Where both sides changed a file, `head` wins. */
  merge(repo, base, head, { message }) {
    const changed = this.diff(repo, this.mergeBase(repo, base, head), head);
    const files = Object.fromEntries(changed.map(({ path }) => [path, this.#tree(head)[path]]));
    return this.#add([base, head], { ...this.#tree(base), ...files }, message);
  }

  squash(repo, base, head, by) {
    const { tree, carried } = this.#commits.get(this.merge(repo, base, head, by));
    const sha = this.#add([base], tree, by.message);
    for (const each of carried) this.#commits.get(sha).carried.add(each);
    return sha;
  }

  /** As the real pusher does, but with one commit for all of the branch's own. `beside` are tips. */
  replay(base, head, { stoodOn, merged, onlyToDrop }, beside) {
    const forks = [base, merged, ...beside].map((tip) => tip && this.mergeBase(null, head, tip));
    const starts = [...forks, ...stoodOn.filter((sha) => this.contains(head, sha))].filter(Boolean);
    const kept = forks.slice(2).filter((fork) => fork && fork !== head);
    const drops = starts.some((start) => ![base, ...kept].some((tip) => this.contains(tip, start)));
    if (starts.includes(head) || (!drops && (onlyToDrop || this.contains(head, base))))
      return { kind: "in_place", head };
    const from = starts.reduce((one, other) => this.join(one, other));
    const onto = kept.reduce((one, other) => this.join(one, other), base);
    const { copy, files } = this.carryOver(from, head, onto, this.contains(head, base));
    if (!copy) return { kind: "conflict", head, files };
    const isSame = JSON.stringify(this.diff(null, from, head)) === JSON.stringify(this.diff(null, onto, copy));
    if (isSame) this.#sameAs.set(copy, head);
    return { kind: "replayed", head, copy, base, isSame };
  }

  /** Makes the change from `from` to `changed` again on `onto`. Gives the copy, or the files that conflict. */
  carryOver(from, changed, onto, isSettled = false) {
    const trees = [from, changed, onto].map((sha) => this.#tree(sha));
    const paths = this.diff(null, from, changed).map(({ path }) => path);
    const files = paths.filter((path) => new Set(trees.map((tree) => tree[path])).size === 3);
    if (files.length > 0 && !isSettled) return { files };
    const tree = { ...trees[2], ...Object.fromEntries(paths.map((path) => [path, trees[1][path]])) };
    const copy = this.#add([onto], tree, "Work");
    for (const sha of this.#commits.get(changed).carried)
      if (!this.carries(from, sha)) this.#commits.get(copy).carried.add(sha);
    return { copy };
  }

  /** The commit, and those of which it is a replay with the same change. */
  alike(sha) {
    return this.#sameAs.has(sha) ? [sha, ...this.alike(this.#sameAs.get(sha))] : [sha];
  }

  /** Whether it has the work of that commit, which after a squash is not the commit itself. */
  carries(head, sha) {
    return this.#commits.get(head).carried.has(sha);
  }

  commit(_repo, parent, files, { message }) {
    return this.#add(parent ? [parent] : [], { ...(parent && this.#tree(parent)), ...files }, message);
  }

  find(prefix) {
    return [...this.#commits.keys()].find((sha) => sha.startsWith(prefix));
  }

  contains(head, sha) {
    return this.#commits.get(head).history.has(sha);
  }

  conflicts(one, other) {
    const trees = [this.mergeBase(null, one, other), one, other].map((sha) => this.#tree(sha));
    return pathsOf(...trees).filter((path) => new Set(trees.map((tree) => tree[path])).size === 3);
  }

  /** A commit that has both, by fast-forward if it can be. */
  join(base, head) {
    if (this.contains(head, base)) return head;
    return this.contains(base, head) ? base : this.merge(null, base, head, { message: "Merge" });
  }

  #tree(sha) {
    return this.#commits.get(sha).tree;
  }

  #add(parents, tree, message) {
    const sha = createHash("sha1").update(String(this.#commits.size)).digest("hex");
    const history = new Set([sha, ...parents.flatMap((parent) => [...this.#commits.get(parent).history])]);
    const carried = new Set([sha, ...parents.flatMap((parent) => [...this.#commits.get(parent).carried])]);
    this.#commits.set(sha, { tree, message, history, carried });
    return sha;
  }
}
