/** The loopback on which a program finds its services. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { confiner } from "../sandbox/confine.js";
import { unlessMissing } from "../tools/files.js";
import { findProgram } from "../tools/programs.js";

export interface Loopback {
  /** The services' ports. */
  ports: number[];
  /** The command that enters this loopback, where it is not the machine's. */
  joins?: string[];
  answers(port: number): Promise<boolean>;
  close(): void;
}

// These times are waits for other processes, so they are real time and not the board's clock.
const POLL_MS = 100;
const CONNECT_MS = 1000;
const LISTENING = "0A";

/** The machine's ports that a live run's services have. */
const taken = new Set<number>();

async function listensIn(pid: number, port: number): Promise<boolean> {
  const suffix = `:${port.toString(16).toUpperCase().padStart(4, "0")}`;
  const tables = await Promise.all(
    ["tcp", "tcp6"].map((name) => unlessMissing(readFile(`/proc/${pid}/net/${name}`, "latin1"))),
  );
  return tables
    .flatMap((table) => table?.split("\n") ?? [])
    .map((row) => row.trim().split(/ +/))
    .some(([, local, , state]) => local?.endsWith(suffix) && state === LISTENING);
}

/** A new network namespace, which a shell holds until it is closed or the server dies. Each program is confined after it has joined. */
export async function ownLoopback(ports: number[], path: string | undefined): Promise<Loopback> {
  const nsenter = findProgram("nsenter", path);
  if (!nsenter) throw new Error("Services need nsenter on the server's PATH. It is in the package util-linux.");
  const options = ["--unshare-user", "--unshare-net", "--die-with-parent", "--dev-bind", "/", "/"];
  const holder = spawn(confiner(path), [...options, "/bin/sh", "-c", "echo $$; exec >&- 2>&-; read end"], { env: {} });
  const [said] = await Promise.race([once(holder.stdout, "data"), once(holder, "exit").then(() => [""])]);
  const pid = Number(String(said));
  if (!pid) throw new Error(`The services' network could not be made: ${await text(holder.stderr)}`);
  return {
    ports,
    joins: [nsenter, `--target=${pid}`, "--user", "--net", "--preserve-credentials", "--"],
    answers: (port) => listensIn(pid, port),
    close: () => void holder.stdin.destroy(),
  };
}

async function connects(host: string, port: number): Promise<boolean> {
  const socket = connect({ host, port });
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(CONNECT_MS) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

/** Resolves once no other run has any of the ports. They are taken all at once, so that two runs never wait for each other. */
export async function machineLoopback(ports: number[], onWait: () => void, signal: AbortSignal): Promise<Loopback> {
  while (ports.some((port) => taken.has(port))) {
    onWait();
    await sleep(POLL_MS, null, { signal });
  }
  for (const port of ports) taken.add(port);
  return {
    ports,
    answers: async (port) => (await connects("127.0.0.1", port)) || connects("::1", port),
    close() {
      for (const port of ports) taken.delete(port);
    },
  };
}
