/** The calls that make a card of someone else's pull request. */
import { type OpenAPIHono, z } from "@hono/zod-openapi";
import { withKey } from "../core/door/receipts.js";
import { requireWriteIn, type Viewer } from "../core/rules/repos/rights.js";
import { clip } from "../core/text/plain.js";
import { findPullUrls, isInRepo, type PullAddress } from "../core/text/pull-urls.js";
import { invalid, refusal } from "../core/tools/errors.js";
import { Card } from "./answers.js";
import { cardAnswer } from "./cards.js";
import { fields, mustBe, nonBlank, optional } from "./fields.js";
import { askOnce, KEY } from "./keys.js";
import { created, jsonBody, newRoutes, ok } from "./openapi.js";
import type { Services } from "./services.js";

const PULL = fields({
  repo: optional(nonBlank),
  pr: z.union([z.number(), z.string()], mustBe("a pull request's number or URL")),
  ...KEY,
});

const CALLS = [
  ["/reviews", "reviewPull", "review", "Have a pull request reviewed, with no author and no push"],
  ["/adoptions", "adoptPull", "adoptPull", "Adopt a pull request, so that the agents review it and push to it"],
] as const;

/** A pull request as a call names it. */
interface Named {
  repo: string;
  number: number;
  /** Its URL, if that was given. */
  address?: PullAddress;
}

/** It throws if the viewer may not write there. */
function read({ context }: Services, viewer: Viewer, { repo, pr }: z.infer<typeof PULL>): Named {
  const written = String(pr).trim();
  const digits = /^#?([1-9]\d{0,9})$/.exec(written)?.[1];
  if (repo) requireWriteIn(context, viewer, repo);
  if (digits && repo) return { repo, number: Number(digits) };
  if (digits) throw invalid("Name the repository too, or give the pull request's URL.", "repo");
  const [address, another] = findPullUrls(written);
  if (!address || another)
    throw invalid(`"${clip(written, 200)}" is not the number or the URL of a pull request.`, "pr");
  requireWriteIn(context, viewer, repo ?? address.repo);
  return { repo: repo ?? address.repo, number: address.number, address };
}

async function repoOf(services: Services, { repo, address }: Named): Promise<string> {
  if (!address) return repo;
  const name = await services.resolveRepo(repo);
  const known = services.context.store.repos.byName(name);
  if (!known || !isInRepo(address, known.url)) throw refusal(`${address.url} is not in ${known?.url ?? name}.`);
  return name;
}

export function pullRoutes(services: Services): OpenAPIHono {
  const routes = newRoutes();
  const responses = { ...ok(Card), ...created(Card) };
  for (const [path, operationId, service, summary] of CALLS) {
    routes.openapi(
      { method: "post", path, operationId, summary, request: { body: jsonBody(PULL) }, responses },
      async ({ req, json, var: { viewer } }) => {
        const given = req.valid("json");
        const pull = read(services, viewer, given);
        const words = { path, repo: pull.repo.toLowerCase(), number: pull.number };
        const by = withKey(services.context, viewer.actor, given.idempotency_key, words);
        const { answer, isRepeat } = await askOnce(services.context, by, async () => ({
          card: await services[service](by, await repoOf(services, pull), pull.number),
        }));
        const card = cardAnswer(services.context, viewer, answer.card);
        return isRepeat ? json(card, 200) : json(card, 201);
      },
    );
  }
  return routes;
}
