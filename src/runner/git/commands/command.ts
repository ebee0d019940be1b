import { execa } from "execa";
import { type Environment, PROXY_VARIABLES, pickVariables } from "../../tools/environment.js";
import { endGroup, endOrphans, signalGroup } from "../../tools/process-group.js";

const PASSED_VARIABLES = [
  ...PROXY_VARIABLES,
  ...["PATH", "TMPDIR", "GIT_SSL_CAINFO", "GIT_SSL_CAPATH", "SSL_CERT_FILE", "SSL_CERT_DIR", "CURL_CA_BUNDLE"],
];

const FIXED_VARIABLES = {
  LC_ALL: "C",
  GIT_CONFIG_NOSYSTEM: "1",
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_ATTR_NOSYSTEM: "1",
  GIT_TERMINAL_PROMPT: "0",
  GIT_NO_REPLACE_OBJECTS: "1",
  GIT_LITERAL_PATHSPECS: "1",
  GIT_ALLOW_PROTOCOL: "file:http:https",
};

const FIXED_CONFIG = {
  "core.hooksPath": "/dev/null",
  "core.fsmonitor": "false",
  // The board records a commit as soon as it is in the mirror, so it must survive a power cut.
  "core.fsync": "committed",
  "core.fsyncMethod": "batch",
  "maintenance.auto": "false",
  "http.lowSpeedLimit": "1",
  "http.lowSpeedTime": "120",
};

// A pipe named .gitignore, for one, would block git for ever.
const TIMEOUT_MS = 20 * 60_000;

const MIRROR_VARIABLE = "KANBOUNCE_MIRROR";
const PARENT_VARIABLE = "KANBOUNCE_PARENT";

/** Each git leads its own group, so nothing else would end it when the server exits without waiting. */
const running = new Set<number>();
process.on("exit", () => {
  for (const pid of running) signalGroup(pid, "SIGTERM");
});

/** The encoding for file names, which are bytes and need not be UTF-8. */
export const RAW = { encoding: "latin1" } as const;

interface GitOptions {
  input?: string | Uint8Array;
  inputFile?: string;
  env?: Record<string, string>;
  config?: Record<string, string>;
  /** `latin1` carries file names that are not UTF-8 through a string unharmed. */
  encoding?: "utf8" | "latin1";
  /** Takes standard output as it comes, and none is kept. */
  onOutput?(chunk: Buffer): void;
}

interface GitExit {
  /** Null if git was killed. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Git as the server runs it: in one repository, and deaf to the machine's and the user's configuration. */
export class Git {
  private constructor(
    private readonly cwd: string,
    private readonly env: Record<string, string>,
    readonly signal: AbortSignal | undefined,
  ) {}

  static bare(path: string, serverEnv: Environment, signal?: AbortSignal): Git {
    const own = { GIT_DIR: path, [MIRROR_VARIABLE]: path, [PARENT_VARIABLE]: String(process.pid) };
    return new Git(path, { ...pickVariables(serverEnv, PASSED_VARIABLES), ...FIXED_VARIABLES, ...own }, signal);
  }

  /** Ends the commands that a dead server left running in a mirror or its checkouts. */
  static endOrphans(path: string): Promise<void> {
    return endOrphans(`${MIRROR_VARIABLE}=${path}`, PARENT_VARIABLE);
  }

  with(env: Record<string, string>, cwd: string = this.cwd): Git {
    return new Git(cwd, { ...this.env, ...env }, this.signal);
  }

  /** Runs git, and leaves the exit code to the caller. */
  async attempt(args: string[], options: GitOptions = {}): Promise<GitExit> {
    this.signal?.throwIfAborted();
    const child = execa("git", args, {
      cwd: this.cwd,
      env: { ...this.env, ...options.env, ...configVariables({ ...FIXED_CONFIG, ...options.config }) },
      extendEnv: false,
      ...(options.inputFile ? { inputFile: options.inputFile } : { input: options.input ?? "" }),
      encoding: "buffer",
      buffer: { stdout: !options.onOutput, stderr: true },
      stripFinalNewline: false,
      detached: true,
      reject: false,
    });
    const { pid } = child;
    if (pid === undefined) throw new Error(`Could not start git: ${(await child).originalMessage}`);
    if (options.onOutput) child.stdout.on("data", options.onOutput);
    // The whole group is ended, since git's transport helpers outlive it and hold its pipes.
    const stop = (): void => void endGroup(pid);
    const timer = setTimeout(stop, TIMEOUT_MS);
    this.signal?.addEventListener("abort", stop);
    running.add(pid);
    const exit = await child;
    running.delete(pid);
    clearTimeout(timer);
    this.signal?.removeEventListener("abort", stop);
    if (exit.isMaxBuffer) throw new Error(`git ${args[0]} printed too much.`);
    return {
      code: exit.exitCode ?? null,
      stdout: Buffer.from(exit.stdout ?? []).toString(options.encoding),
      stderr: exit.signal
        ? "it was stopped before it finished"
        : Buffer.from(exit.stderr ?? [])
            .toString()
            .trim(),
    };
  }

  /** Runs a command whose exit code 1 is an answer. */
  async ask(args: string[], options?: GitOptions): Promise<{ yes: boolean; stdout: string }> {
    const exit = await this.attempt(args, options);
    if (exit.code !== 0 && exit.code !== 1) throw failure(args, exit);
    return { yes: exit.code === 0, stdout: exit.stdout };
  }

  /** Runs git and gives its output, less its final newline. */
  async run(args: string[], options?: GitOptions): Promise<string> {
    const exit = await this.attempt(args, options);
    if (exit.code !== 0) throw failure(args, exit);
    return exit.stdout.replace(/\n$/, "");
  }
}

/** Splits the output of a command that was given `-z`. */
export function fields(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

export const NO_OBJECT = "0".repeat(40);
export const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

/** A name in `RAW` encoding, as text. */
export const readable = (name: string): string => Buffer.from(name, RAW.encoding).toString();

/** The input of a command that was given `-z`, for names in `RAW` encoding. */
export const nulSeparated = (items: string[]): Buffer =>
  Buffer.from(items.map((item) => `${item}\0`).join(""), RAW.encoding);

/** A path, quoted as git reads one in its configuration, or in a list of folders. */
export const quoted = (value: string): string => `"${value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;

function failure(args: string[], exit: GitExit): Error {
  return new Error(`git ${args[0]} failed: ${exit.stderr.slice(-2000)}`);
}

function configVariables(config: Record<string, string>): Record<string, string> {
  const entries = Object.entries(config);
  const variables: Record<string, string> = { GIT_CONFIG_COUNT: String(entries.length) };
  entries.forEach(([key, value], index) => {
    variables[`GIT_CONFIG_KEY_${index}`] = key;
    variables[`GIT_CONFIG_VALUE_${index}`] = value;
  });
  return variables;
}
