import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

/** The built server, through all its lives. */
export class Server {
  life = 0;
  startMs = 1000;
  violations = [];
  #child;

  constructor(build, root, env, github) {
    Object.assign(this, { build, root, env, github });
  }

  /** Resolves once it listens, or is dead. */
  start() {
    const [life, began] = [++this.life, Date.now()];
    const env = { ...this.env, SOAK_LIFE: String(life) };
    const child = spawn(process.execPath, [join(this.build, "dist/cli/main.js"), "serve"], { cwd: this.root, env });
    this.#child = child;
    this.exited = once(child, "exit").then(([code, signal]) => {
      if (!child.killed) this.violations.push(`server died: life ${life} ended by itself with ${code ?? signal}`);
    });
    const listening = new Promise((resolve) => {
      const read = (line) => {
        this.note(line);
        if (!line.includes('"msg":"listening"') || child.killed) return;
        this.github.webhookUrl = `${JSON.parse(line).url}/api/github/webhooks`;
        this.startMs = Date.now() - began;
        resolve();
      };
      for (const stream of [child.stdout, child.stderr]) createInterface(stream).on("line", read);
    });
    return Promise.race([listening, this.exited]);
  }

  note(line) {
    appendFileSync(join(this.root, "server.log"), `${this.life} ${line}\n`);
  }

  /** Webhooks are lost from here on, and never go to a port that another program may have taken. */
  kill(signal = "SIGKILL") {
    this.github.webhookUrl = undefined;
    this.#child?.kill(signal);
    return this.exited;
  }
}
