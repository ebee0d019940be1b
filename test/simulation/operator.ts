import { MINUTE } from "../support/clock.js";
import { isFinished } from "./watcher.js";

const CALLS = { route: 5, block: 2, unblock: 3, schedule: 1, accept: 2, assignReviewer: 2 };
const FAMILY_CALLS = { createChild: 2, link: 4, unlink: 1, endParent: 3, unblockChild: 1 };
/** Each costs as much to play as an issue does. */
const MOST_CREATED = 1;

/** Makes the calls behind the API's routes. A call returns what was done, or nothing if it had nothing to act on. */
export class Operator {
  #created = 0;

  constructor(world) {
    const { dice, record, watcher } = world;
    Object.assign(this, { world, dice, record, watcher });
  }

  get board() {
    return this.world.server.board;
  }

  call(onFamilies) {
    const { cards } = this.watcher;
    const card = this.dice.pick(this.dice.chance(0.9) ? cards.filter((each) => !isFinished(each)) : cards);
    if (!this.world.server.alive || !this.board || !card) return;
    const name = this.dice.weighted(onFamilies ? FAMILY_CALLS : CALLS);
    const done = this[name](card);
    if (done) this.record.count(`operator: ${name}`);
    return done && `the operator ${done}`;
  }

  route({ id }) {
    const tag = this.record.tag("operator");
    const { routed, queued } = this.board.routeFeedback(id, { feedback: `Please change ${tag}.` });
    if (routed || queued)
      this.record.posts.push({ kind: "manual", by: "operator", tag, meant: "feedback", isDirected: true, card: id });
    return `routes ${tag} to K${id}`;
  }

  block({ id }) {
    const tag = this.record.tag("operator");
    const kind = this.dice.chance(0.3) ? "dependency" : undefined;
    if (!kind) this.record.blocksOfNoKind.add(tag);
    this.board.blockTask(id, { reason: `Wait for ${tag}.`, kind });
    return `blocks K${id} for ${tag}, as ${kind ?? "no kind"}`;
  }

  unblock({ id }) {
    const { hold } = this.board.getCard(id);
    try {
      const after = this.board.unblockTask(id);
      const stays = hold && after.hold?.detail === hold.detail && after.lane === "blocked";
      if (stays) this.record.broken(6, `Unblocking K${id} was not refused, and left it blocked as ${hold.reason}.`);
    } catch (error) {
      if (this.world.server.alive && hold?.remedy.includes(`kanbounce unblock K${id}`)) {
        this.record.broken(3, `K${id} gives unblocking as its remedy, and refuses it: ${error.message}`);
      }
      throw error;
    }
    return `unblocks K${id}`;
  }

  schedule({ id }) {
    this.board.scheduleTask(id, new Date(this.world.time.now() + 2 * MINUTE));
    return `schedules K${id}`;
  }

  accept(card) {
    const { id, head } = this.watcher.cards.find(({ lane }) => lane === "review") ?? card;
    // Noted first, because the card is judged as the call commits.
    this.record.operatorAccepts.push({ card: id, head });
    try {
      this.board.acceptTask(id);
    } catch (error) {
      this.record.operatorAccepts.pop();
      throw error;
    }
    return `accepts K${id}`;
  }

  assignReviewer(card) {
    const { id } = this.watcher.cards.find(({ lane }) => lane === "acceptance") ?? card;
    const reviewer = this.dice.pick(["critic", "spare", "@teammate"]);
    this.board.assignTask(id, reviewer, "reviewer");
    return `makes ${reviewer} the reviewer of K${id}`;
  }

  createChild() {
    if (this.#created === MOST_CREATED) return;
    const parents = [this.dice.pick(this.watcher.cards).id, this.dice.pick(this.watcher.cards).id];
    const { id } = this.board.createTask({ title: "A later step", repo: this.world.repo.fullName, parents });
    this.#created++;
    return `creates K${id}, which waits for ${parents.map((parent) => `K${parent}`)}`;
  }

  link(card) {
    // A link holds only a card that has its author's turn ahead of it.
    const { id } = this.watcher.cards.find(({ lane }) => lane === "ready" || lane === "blocked") ?? card;
    const parent = this.dice.pick(this.watcher.cards.filter((other) => other.id !== id));
    if (!parent) return this.createChild();
    this.board.linkParent(id, parent.id);
    return `makes K${id} wait for K${parent.id}`;
  }

  unlink() {
    const child = this.#child();
    if (!child) return;
    const parent = this.dice.pick(child.parents);
    this.board.unlinkParent(child.id, parent);
    return `unlinks K${child.id} from K${parent}`;
  }

  endParent() {
    const child = this.#child();
    if (!child) return this.createChild();
    const [parent, call] = [this.dice.pick(child.parents), this.dice.pick(["completeTask", "archiveTask"])];
    if (call === "completeTask") this.record.completed.add(parent);
    this.board[call](parent);
    return `calls ${call} on K${parent}, a parent of K${child.id}`;
  }

  unblockChild() {
    const child = this.#child();
    return child && this.unblock(child);
  }

  #child() {
    return this.dice.pick(this.watcher.cards.filter((card) => card.parents.length > 0 && !isFinished(card)));
  }
}
