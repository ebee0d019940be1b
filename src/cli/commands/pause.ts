import { Option } from "commander";
import type { Pauses } from "../../core/rules/repos/pauses.js";
import { type Command, command } from "../command.js";
import { repoFrom, repoOption } from "../repo-option.js";
import { give, keyOption } from "./actions.js";

export function describePauses({ board, repos }: Pauses): string {
  const paused = [...(board ? ["the whole board"] : []), ...repos];
  if (paused.length === 0) return "Neither the board nor any repository is paused.";
  return `Paused: ${paused.join(", ")}. Live runs finish, and feedback is still recorded.`;
}

function pausing(verb: "pause" | "resume", summary: string): Command {
  return command<{ all?: true; repo?: string; idempotencyKey?: string }>({
    usage: `${verb} [id]`,
    summary,
    examples: [`${verb} K12`, `${verb} --repo acme/widgets`, `${verb} --repo /srv/app`, `${verb} --all`],
    options: [repoOption("one repository"), new Option("--all", "the whole board"), keyOption()],
    async run({ api, process }, { all, repo, idempotencyKey: idempotency_key }, id) {
      if ([id, repo, all].filter((given) => given !== undefined).length !== 1) {
        throw new Error(`Say what to ${verb}, by exactly one of a card's ID, --repo OWNER/NAME and --all.`);
      }
      if (id !== undefined) return give(api, id, verb, { idempotency_key });
      const pauses = await api.post<Pauses>(`/${verb}`, {
        idempotency_key,
        repo: repo && repoFrom(process.cwd(), repo),
      });
      return { json: pauses, text: () => describePauses(pauses) };
    },
  });
}

export const pause = pausing("pause", "Start no agent on a card, a repository or the board");
export const resume = pausing("resume", "End a pause");
