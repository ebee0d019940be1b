import { MINUTE, SECOND } from "../support/clock.js";
import { issueAt, issueOf } from "./checks/github.js";
import { pullsOf } from "./checks/timeline.js";
import { BOT, tagOfItem, WRITERS } from "./record.js";
import { Death } from "./server.js";

const INTERRUPTED = { kind: "interrupted", error: "The run was stopped." };
const FAILURES = {
  crash: { kind: "failed", error: "The agent exited with code 1." },
  timeout: { kind: "timed_out", error: "The agent ran out of time." },
  limit: { kind: "rate_limited", error: "The agent exited with code 75." },
};
const ENDINGS = {
  author: { edit: 70, answer: 12, ignore: 12, ask: 6 },
  planner: { plan: 60, misplan: 15, answer: 8, ask: 4 },
  screener: { sort: 40, nonsense: 10 },
  reviewer: { approve: 60, reject: 28, ask: 2 },
  answerer: { reply: 60, silence: 6 },
};
/** Each step, with those that it comes after. */
const PLANS = [
  { a: [], b: ["a"] },
  { a: [], b: ["a"], c: ["b"] },
  { a: [], b: [], c: ["a", "b"] },
];
const BAD_PLANS = [{}, { a: ["b"], b: ["a"] }, { a: ["z"] }];
const ROLES_OF = {
  change: ["author", "reviewer", "screener"],
  plan: ["planner", "screener"],
  review: ["reviewer"],
  question: ["answerer"],
};
const BAD_ENDINGS = { crash: 12, timeout: 2, limit: 3 };

const noBase = (name) => `The base branch ${name} does not exist.`;

/** A `Runner` and a `Pusher` in memory. As processes do, its agents work on when the server dies. */
export class Agents {
  /** By run id, until released. */
  #folders = new Map();
  /** By run id. */
  #endedAt = new Map();

  constructor(world) {
    this.world = world;
  }

  get working() {
    return [...this.#folders.values()].filter(({ outcome }) => !outcome);
  }

  /** When that run's agent, or any agent, last was at work. */
  lastAtWork(runId) {
    if (runId === undefined) return Math.max(0, ...this.#endedAt.values());
    return this.working.some((folder) => folder.runId === runId)
      ? this.world.time.now()
      : (this.#endedAt.get(runId) ?? 0);
  }

  run(job, signal) {
    if (signal.aborted) return Promise.resolve(INTERRUPTED);
    const { time, dice, record } = this.world;
    const { runId, brief } = job;
    const rival = this.working.find(({ cardId }) => cardId === brief.card.id);
    if (rival) record.broken(2, `Run ${runId} started on K${brief.card.id} while run ${rival.runId} was at work.`);
    const { kind } = this.world.watcher.card(brief.card.id);
    const { repo, people } = this.#projectOf(brief.card.id);
    if (!ROLES_OF[kind].includes(brief.role)) record.broken(4, `The ${kind} K${brief.card.id} starts a ${brief.role}.`);
    if (job.branch && !repo.branchHead(job.branch.base)) {
      this.#endedAt.set(runId, time.now());
      return Promise.resolve({ kind: "failed", error: noBase(job.branch.base) });
    }
    const checkout = job.branch ? this.#checkOut(job, repo) : null;
    return new Promise((resolve) => {
      const folder = { runId, cardId: brief.card.id };
      let cancel = () => {};
      folder.end = (outcome) => {
        cancel();
        if (!folder.outcome) this.#endedAt.set(runId, time.now());
        folder.outcome ??= outcome;
        resolve(folder.outcome);
      };
      const start = (files) => {
        if (folder.outcome || signal.aborted) return;
        const listed = files.map(({ name, about }) => ({ name, about }));
        const findings = job.findings();
        const prompt = job.prompt({ ...brief, findings, context_dir: "/context", context_files: listed }, checkout);
        const run = Object.assign(record.runStarted(job, prompt, files), { standing: findings });
        if (brief.role === "reviewer") people.reviewStarted();
        cancel = time.after(dice.between(SECOND, dice.pick([5 * SECOND, 30 * SECOND, 2 * MINUTE])), () =>
          folder.end(this.#work(job, checkout, run)),
        );
      };
      this.#folders.set(runId, folder);
      signal.addEventListener("abort", () => time.after(dice.between(0, 3 * SECOND), () => folder.end(INTERRUPTED)));
      job
        .context(signal)
        .then(start)
        .catch((error) => error instanceof Death || record.broken(3, `Run ${runId} did not start: ${error.stack}`));
    });
  }

  async recover({ runId }) {
    const folder = this.#folders.get(runId);
    folder?.end(INTERRUPTED);
    return folder?.outcome ?? INTERRUPTED;
  }

  async unreleased() {
    return [...this.#folders.keys()];
  }

  async release(runId) {
    this.#folders.get(runId)?.end(INTERRUPTED);
    this.#folders.delete(runId);
  }

  async discard() {}

  async push(branch, work, stacking) {
    const [{ name, cardId }, { commit, onto }] = [branch, work];
    this.#checkPusher(cardId, name);
    const { git, network, record, watcher } = this.world;
    const project = this.#projectOf(cardId);
    const { repo, commands } = project;
    const card = watcher.card(cardId);
    const places = [issueOf(project, card), ...pullsOf(card)];
    const isAllowed = commands.some(
      (command) => command.name === "allow" && WRITERS.includes(command.by) && places.includes(command.number),
    );
    const task = issueOf(project, { id: card.step_of ?? cardId });
    if (task && commit !== onto && !WRITERS.includes(issueAt(project, task).author) && !isAllowed) {
      record.broken(4, `Work on a stranger's issue is pushed to ${name}, and no writer has allowed any.`);
    }
    const push = () => {
      const { copy, ...conflict } = this.#join(repo, branch, work, stacking);
      record.note(`push to ${name}${copy ? "" : " conflicts"}`);
      if (!copy) return { kind: "conflict", ...conflict };
      git.setRef(repo.id, `refs/heads/${name}`, copy);
      repo.refsMoved(BOT);
      return { kind: "pushed", head: repo.branchHead(name) };
    };
    return network.carry(`push to ${name}`, push, () => Promise.reject(new Error("The connection was reset.")));
  }

  /** The commit that has the work on the branch as it is now, or the files that conflict. */
  #join(repo, { name, base }, { commit, onto }, stacking) {
    const { git } = this.world;
    const head = repo.branchHead(name);
    if (!head && stacking && repo.branchHead(base)) {
      const replay = this.#replay(repo, base, commit, { ...stacking, onlyToDrop: true });
      return replay.files ? { files: replay.files, withBase: true } : { copy: replay.copy ?? commit };
    }
    if (head && git.carries(head, commit)) return { copy: head };
    if (head && onto && !git.contains(head, onto)) return git.carryOver(onto, commit, head);
    const files = git.conflicts(head ?? commit, commit);
    return files.length > 0 ? { files } : { copy: git.join(head ?? commit, commit) };
  }

  #replay(repo, base, head, stacking) {
    const beside = stacking.beside.map((name) => repo.branchHead(name));
    return this.world.git.replay(repo.branchHead(base), head, stacking, beside);
  }

  async replay({ name, base, cardId }, stacking) {
    const { repo } = this.#projectOf(cardId);
    const fetch = () =>
      repo.branchHead(base) && repo.branchHead(name)
        ? this.#replay(repo, base, repo.branchHead(name), stacking)
        : { kind: "refused", reason: noBase(base) };
    return this.world.network.carry(`replay ${name}`, fetch, () =>
      Promise.reject(new Error("The connection was reset.")),
    );
  }

  async isLost(_branch, { head, tip }) {
    return !this.world.git.carries(tip, head);
  }

  /** Files here have one line, which never moves, and nobody force-pushes a fix away. */
  async inspect(_branch, { findings }) {
    return {
      noteworthy: [],
      removed: [],
      restored: [],
      findings: findings.map(({ id, path, line }) => ({ id, path, line })),
    };
  }

  async replace({ name, cardId }, head, copy) {
    const { git, network, record, watcher } = this.world;
    const { repo } = this.#projectOf(cardId);
    this.#checkPusher(cardId, name);
    if (!name.startsWith("kanbounce/")) record.broken(5, `K${cardId} rewrites ${name}, which is a person's.`);
    if (watcher.card(cardId).paused) record.broken(7, `K${cardId} is paused, and ${name} is rewritten.`);
    const isMoved = watcher.card(watcher.card(cardId).stacked_on ?? cardId).pull_request_state === "merged";
    const push = () => {
      if (repo.branchHead(name) !== head) return { kind: "conflict", files: [] };
      record.note(`${name} is replayed`);
      record.count(
        `stacks: ${isMoved || !watcher.card(cardId).stacked_on ? "moved off a squashed branch" : "followed the branch below"}`,
      );
      git.setRef(repo.id, `refs/heads/${name}`, copy);
      repo.refsMoved(BOT);
      return { kind: "pushed", head: copy };
    };
    return network.carry(`push to ${name}`, push, () => Promise.reject(new Error("The connection was reset.")));
  }

  #projectOf(cardId) {
    return this.world.projectOf(this.world.watcher.card(cardId));
  }

  #checkPusher(cardId, ref) {
    const { kind } = this.world.watcher.card(cardId);
    if (kind !== "change") this.world.record.broken(4, `The ${kind} K${cardId} pushes to ${ref}.`);
  }

  async unshow() {}

  async show({ cardId }, { commit }, ref) {
    this.#checkPusher(cardId, ref);
    const { git, network } = this.world;
    const { repo } = this.#projectOf(cardId);
    const push = () => {
      git.setRef(repo.id, ref, commit);
      repo.refsMoved(BOT);
      return { kind: "pushed", head: commit };
    };
    return network.carry(`push to ${ref}`, push, () => Promise.reject(new Error("The connection was reset.")));
  }

  #checkOut({ branch, kept: unpushed, stranded, mergeBase, startsWith }, repo) {
    const { git } = this.world;
    const [onto = null, tip] = [branch.commit ?? repo.branchHead(branch.name), repo.branchHead(branch.base)];
    const kept = unpushed ?? (onto ? null : stranded);
    let head = onto ?? tip;
    for (const other of onto ? [] : startsWith) head = git.join(head, repo.branchHead(other));
    const inherited = onto || kept ? null : head;
    if (kept) head = git.join(head, kept.commit);
    if (mergeBase) head = git.join(tip, head);
    return { branch: branch.name, base: branch.base, head, conflicts: [], onto, tip, inherited };
  }

  /** Nonsense is no list, or one with an id that it was not given. Only a sound list may set anything aside. */
  #sort({ feedback }, ending, run) {
    const { dice } = this.world;
    if (ending === "nonsense") return dice.pick([{ summary: "All is well." }, { act: [999_999] }]);
    const aside = feedback.filter(() => dice.chance(0.3));
    run.setAside = aside.flatMap((item) => tagOfItem(item) ?? []);
    return { act: feedback.filter((item) => !aside.includes(item)).map(({ id }) => id) };
  }

  /** Half of all reviews know nothing of `resolved`, and any may repeat what stands. */
  #review(run, ending, path) {
    const { dice } = this.world;
    const resolved = dice.chance(0.5) ? run.standing.filter(() => dice.chance(0.7)).map(({ id }) => id) : undefined;
    const repeats = run.standing.filter(({ id }) => !resolved?.includes(id) && dice.chance(0.4));
    const isNew = ending === "reject" || dice.chance(0.25);
    const findings = [
      ...repeats.map(({ path, line, body }) => ({ path: path ?? undefined, line: line ?? undefined, body })),
      ...(isNew ? [{ path, line: dice.pick([1, 1, 9]), body: `[finding ${run.id}]` }] : []),
    ];
    Object.assign(run, { findings, resolved });
    return { verdict: ending === "reject" ? "request_changes" : "approve", findings, resolved };
  }

  /** Only a confined answerer's `resolved` is ignored. */
  #reply({ runId, brief, distrusted }, run) {
    const resolved = run.standing.filter(() => this.world.dice.chance(0.4)).map(({ id }) => id);
    if (!distrusted) run.resolved = resolved;
    return { summary: `[reply ${runId} on ${brief.feedback.map(tagOfItem)}]`, resolved };
  }

  #work(job, checkout, run) {
    const { runId, brief } = job;
    const { dice, git, record, stormy } = this.world;
    const ending = dice.weighted({ ...ENDINGS[brief.role], ...(stormy && BAD_ENDINGS) });
    record.count(`agents: ${brief.role} ${ending}`);
    record.note(`run ${runId} ends: ${ending}`);
    // Quarters of a dollar add up exactly.
    const usage = {
      inputTokens: dice.between(1, 9000),
      outputTokens: dice.between(1, 900),
      costUsd: dice.between(1, 8) / 4,
    };
    run.usage = usage;
    if (ending in FAILURES) return { ...FAILURES[ending], usage };
    if (brief.role === "screener")
      return { kind: "finished", result: this.#sort(brief, ending, run), usage, work: null };
    if (brief.role === "answerer")
      return { kind: "finished", result: ending === "reply" ? this.#reply(job, run) : {}, usage, work: null };
    const { head, onto, tip, inherited } = checkout;
    const path = dice.chance(0.2) ? "shared.txt" : `k${brief.card.id}.txt`;
    const commit = ending === "edit" ? git.commit(null, head, { [path]: `run ${runId}` }, { message: "Work" }) : head;
    const changes = git.diff(null, git.mergeBase(null, tip, commit), commit);
    const result = { summary: `[summary ${runId}]` };
    if (ending === "ask") result.blocked = { kind: "needs_input", reason: `Which way? [question ${runId}]` };
    if (ending === "plan" || ending === "misplan") {
      const steps = Object.entries(dice.pick(ending === "plan" ? PLANS : BAD_PLANS));
      result.plan = steps.map(([key, after]) => ({
        key,
        after,
        title: `Step ${key}`,
        body: `[step ${key} of run ${runId}]`,
      }));
      run.isMisplanned = ending === "misplan";
    }
    if (ending === "approve" || ending === "reject") Object.assign(result, this.#review(run, ending, changes[0]?.path));
    // In a thread, the word that an item got no reply does not say which item.
    const replied = brief.feedback.filter(
      ({ kind }) => dice.chance(ending === "ask" ? 0.3 : 0.85) || kind === "inline",
    );
    const ignored = replied.filter(() => ending === "ignore" || dice.chance(0.05));
    const outcome = () => (ending === "edit" ? "fixed" : dice.weighted({ answered: 2, declined: 2, fixed: 1 }));
    run.setAside = ignored.flatMap((item) => tagOfItem(item) ?? []);
    result.replies = replied.map((item) => ({
      feedback: item.id,
      outcome: ignored.includes(item) ? "ignored" : outcome(),
      body: `[answer ${runId} to ${tagOfItem(item) ?? `item ${item.id}`}]`,
    }));
    const tagsOf = (items) =>
      items.flatMap((item) => tagOfItem(item) ?? (item.kind === "edit" ? `item ${item.id}` : []));
    const skipped = ending === "ask" ? [] : tagsOf(brief.feedback.filter((item) => !replied.includes(item)));
    Object.assign(run, { commit, onto, verdict: result.verdict, skipped, dealtWith: [...tagsOf(replied), ...skipped] });
    return {
      kind: "finished",
      result,
      usage,
      work: {
        commit,
        onto,
        changed: commit !== inherited && changes.length > 0,
        base: git.mergeBase(null, tip, commit),
      },
    };
  }
}
