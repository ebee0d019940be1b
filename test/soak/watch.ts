import { once } from "node:events";
import { createServer } from "node:net";
import { createInterface } from "node:readline";

/** What the agents themselves say of their lives. A connection reaches out of a sandbox, and ends with its process. */
export class Watch {
  agents = [];
  violations = [];
  onMoment = (_moment) => {};
  #sockets = new Map();
  #server = createServer((socket) => this.#meet(socket));

  constructor(dice, currentLife) {
    this.dice = dice;
    this.currentLife = currentLife;
  }

  get alive() {
    return this.#sockets.size;
  }

  async listen() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    return this.#server.address().port;
  }

  close() {
    for (const socket of this.#sockets.values()) socket.destroy();
    this.#server.close();
  }

  #meet(socket) {
    let agent = null;
    const lines = createInterface(socket).on("error", () => {});
    lines.on("line", (line) => {
      const { hello, edited, done, alive } = JSON.parse(line);
      if (hello) agent = this.#greet(socket, hello);
      if (alive) this.violations.push(`two agents alive: agent ${agent.id} of ${agent.file} outlived the next's start`);
      if (edited) {
        agent.edited = edited;
        this.onMoment("edit made");
      }
      if (!done) return;
      agent.result = done;
      this.onMoment("agent end");
    });
    socket.on("close", () => {
      this.#sockets.delete(agent);
      // Once a later server is up, it may have ended the agent between its last word and its exit.
      if (agent?.result) agent.finished = agent.life === this.currentLife();
    });
  }

  #greet(socket, hello) {
    const { dice } = this;
    const agent = { ...hello, id: this.agents.length + 1 };
    agent.finding = `tag${1_000_000 + agent.id}x`;
    for (const earlier of this.agents.filter(({ file }) => file === agent.file)) {
      // Its connection's end may just not have been read yet, so only an answer counts.
      this.#sockets.get(earlier)?.write('"alive?"\n');
      const again = earlier.finished && earlier.tasks.find((task) => agent.tasks.includes(task));
      if (again)
        this.violations.push(`run redone: agent ${agent.id} got "${again}" of ${agent.file} after ${earlier.id}`);
    }
    this.agents.push(agent);
    this.#sockets.set(agent, socket);
    const killed = this.onMoment("agent start");
    // Some orphans end while no server is up, and some would outlive the restart.
    const ms = killed && dice.chance(0.5) ? 30_000 : dice.between(0, 400);
    socket.write(`${JSON.stringify({ id: agent.id, ms, commits: dice.chance(0.3), finding: agent.finding })}\n`);
    return agent;
  }
}
