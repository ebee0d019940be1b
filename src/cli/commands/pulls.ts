/** The commands on someone else's pull request. */

import { parseCardId } from "../../api/card-id.js";
import type { CardView } from "../../core/views/cards.js";
import type { Client } from "../client.js";
import { command, type Output } from "../command.js";
import { standing } from "../describe.js";
import { give, keyOption } from "./actions.js";

/** A URL may stand alone. */
async function take(
  api: Client,
  path: string,
  key: string | undefined,
  first: string,
  second?: string,
): Promise<Output> {
  const pull = second === undefined ? { pr: first } : { repo: first, pr: second };
  const card = await api.post<CardView>(path, { ...pull, idempotency_key: key });
  return { json: card, text: () => standing(card) };
}

export const review = command<{ idempotencyKey?: string }>({
  usage: "review <repo-or-url> [pr]",
  summary: "Have a pull request reviewed, with no author and no push",
  examples: ["review acme/widgets 7", "review https://github.com/acme/widgets/pull/7"],
  options: [keyOption()],
  run: ({ api }, { idempotencyKey }, first, second) => take(api, "/reviews", idempotencyKey, first, second),
});

export const adopt = command<{ idempotencyKey?: string }>({
  usage: "adopt <id-repo-or-url> [pr]",
  summary: "Have the agents review an open pull request and push to it, on a new card or the one named",
  examples: ["adopt acme/widgets 7", "adopt K12 https://github.com/acme/widgets/pull/7"],
  options: [keyOption()],
  run: ({ api }, { idempotencyKey }, first, second) =>
    second !== undefined && parseCardId(first) !== null
      ? give(api, first, "adopt", { url: second, idempotency_key: idempotencyKey })
      : take(api, "/adoptions", idempotencyKey, first, second),
});
