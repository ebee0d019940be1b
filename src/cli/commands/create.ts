import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { Option } from "commander";
import { decodeText } from "../../config/disk.js";
import { repoNameIn } from "../../core/text/pasted.js";
import { messageOf } from "../../core/tools/errors.js";
import { LIMITS } from "../../core/tools/limits.js";
import type { CardView } from "../../core/views/cards.js";
import { absolutePath, repeatable, wholeNumber } from "../arguments.js";
import { tooLarge } from "../client.js";
import { command } from "../command.js";
import { standing } from "../describe.js";
import type { Surroundings } from "../session.js";

interface CreateOptions {
  body?: string;
  bodyFile?: string;
  repo?: string;
  author?: string;
  reviewer?: string | false;
  skill?: string[];
  parent?: string[];
  base?: string;
  workspace?: string;
  workspacePath?: string;
  priority?: number;
  paused?: true;
  plan?: true;
  idempotencyKey?: string;
}

async function readBody(file: string, process: Surroundings): Promise<string> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(resolve(process.cwd(), file))) {
      bytes += chunk.length;
      if (bytes > LIMITS.requestBytes) throw tooLarge("The body");
      chunks.push(chunk);
    }
  } catch (error) {
    throw new Error(`--body-file ${file}: ${messageOf(error)}`);
  }
  return decodeText(Buffer.concat(chunks));
}

export const create = command<CreateOptions>({
  usage: "create <title>",
  summary: "Add a card",
  examples: [
    'create "Add a greeting" --repo acme/widgets --body "Greet the user by name."',
    'create "Write the guide" --workspace-path /srv/repo --body-file task.md --skill tone --parent K12',
    'create "Move to the new API" --repo acme/widgets --plan',
  ],
  options: [
    new Option("--body <text>", "what the author should do").conflicts("bodyFile"),
    new Option("--body-file <path>", "read the body from a file, or from standard input with -"),
    new Option("--repo <owner/name>", "a repository that the App is installed on").argParser(repoNameIn),
    new Option("--base <branch>", "the branch to start from and merge into"),
    new Option("--author <profile>", "the profile that writes"),
    new Option("--reviewer <name>", "the profile or @login that reviews"),
    new Option("--no-reviewer", "skip the review"),
    new Option("--skill <name>", "a skill that the author must use (repeatable)").argParser(repeatable),
    new Option("--parent <id>", "a card that must be done first (repeatable)").argParser(repeatable),
    new Option("--workspace <kind>", "worktree (the default) or scratch"),
    new Option("--workspace-path <path>", "a git repository on the server; a relative path is taken from this folder"),
    new Option("--priority <number>", "higher starts first").argParser(wholeNumber),
    new Option("--plan", "have the planner split it into steps first"),
    new Option("--paused", "start no agent until the card is resumed"),
    new Option("--idempotency-key <key>", "a second create with this key returns the first card"),
  ],
  async run({ api, process }, options, title) {
    const { body, bodyFile, reviewer, skill, parent, workspacePath, idempotencyKey, ...sameNames } = options;
    const card = await api.post<CardView>("/cards", {
      ...sameNames,
      title,
      body: bodyFile === undefined ? body : await readBody(bodyFile, process),
      reviewer: reviewer === false ? null : reviewer,
      skills: skill,
      parents: parent,
      workspace_path: absolutePath(process.cwd(), workspacePath),
      idempotency_key: idempotencyKey,
    });
    return { json: card, text: () => standing(card) };
  },
});
