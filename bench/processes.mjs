import { execFile, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

const LONGEST_WAIT_MS = 300_000;
const LONGEST_STOP_MS = 30_000;
const TICK_MS = 10;

const root = realpathSync(mkdtempSync(join(tmpdir(), "kanbounce-bench-")));
const children = new Set();

process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  rmSync(root, { recursive: true, force: true, maxRetries: 5 });
});

export const newFolder = () => mkdtempSync(join(root, "part-"));

export const run = promisify(execFile);
export const now = () => performance.timeOrigin + performance.now();
export const megabytesIn = async (folder) => Number.parseInt((await run("du", ["-sk", folder])).stdout, 10) / 1024;

/** Only PATH is the user's, so no proxy, git setting or credential takes part. */
export const ENV = { PATH: process.env.PATH, HOME: newFolder() };

export function startNode(args, { env, ...options }) {
  const child = spawn(process.execPath, args, { cwd: root, env: { ...ENV, ...env }, ...options });
  children.add(child.once("exit", () => children.delete(child)));
  return child;
}

export async function end(child) {
  if (!children.has(child) || !child.kill()) return;
  const timer = setTimeout(() => child.kill("SIGKILL"), LONGEST_STOP_MS);
  await once(child, "exit");
  clearTimeout(timer);
}

/** Newest first, so that a server stops before its GitHub. */
export async function endAll() {
  for (const child of [...children].reverse()) await end(child);
}

export function nextMessage(child) {
  const gone = new AbortController();
  const abort = () => gone.abort();
  const timer = setTimeout(abort, LONGEST_WAIT_MS);
  return once(child.once("exit", abort), "message", { signal: gone.signal })
    .then(
      ([message]) => message,
      () => Promise.reject(new Error(`${child.spawnargs.at(-1)} did not answer.`)),
    )
    .finally(() => {
      child.off("exit", abort);
      clearTimeout(timer);
    });
}

/** Starts a script of this folder that answers messages of the form `[name, ...arguments]`, one at a time. */
export async function startPeer(script) {
  const stdio = ["ignore", "inherit", "inherit", "ipc"];
  const child = startNode([join(import.meta.dirname, script)], { stdio });
  await nextMessage(child);
  return (...message) => {
    child.send(message);
    return nextMessage(child);
  };
}

export async function until(what, holds, everyMs = 20) {
  for (const limit = Date.now() + LONGEST_WAIT_MS; Date.now() < limit; await sleep(everyMs)) {
    const answer = await holds();
    if (answer) return answer;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

const ps = (field, { pid }) => execFileSync("ps", ["-o", `${field}=`, "-p", String(pid)], { encoding: "utf8" });

/** Linux's `ps` gives only whole seconds. */
export function cpuMs(child) {
  if (process.platform !== "linux") {
    const parts = ps("time", child).split(":");
    return 1000 * parts.reduce((sum, part) => sum * 60 + Number(part), 0);
  }
  const fields = readFileSync(`/proc/${child.pid}/stat`, "utf8").split(") ")[1].split(" ");
  return (Number(fields[11]) + Number(fields[12])) * TICK_MS;
}

export function residentMb(child) {
  if (process.platform !== "linux") return Number(ps("rss", child)) / 1024;
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, "utf8"))[1]) / 1024;
}
