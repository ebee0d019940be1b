/** The calls that make a card of someone else's pull request. */
import { type OpenAPIHono, z } from "@hono/zod-openapi";
import { requireWriteIn, type Viewer } from "../core/rules/repos/rights.js";
import { clip } from "../core/text/plain.js";
import { findPullUrls, isInRepo } from "../core/text/pull-urls.js";
import { invalid, refusal } from "../core/tools/errors.js";
import { Card } from "./answers.js";
import { cardAnswer } from "./cards.js";
import { fields, mustBe, nonBlank, optional } from "./fields.js";
import { created, jsonBody, newRoutes } from "./openapi.js";
import type { Services } from "./services.js";

const PULL = fields({
  repo: optional(nonBlank),
  pr: z.union([z.number(), z.string()], mustBe("a pull request's number or URL")),
});

const CALLS = [
  ["/reviews", "reviewPull", "review", "Have a pull request reviewed, with no author and no push"],
  ["/adoptions", "adoptPull", "adoptPull", "Adopt a pull request, so that the agents review it and push to it"],
] as const;

async function locate(
  services: Services,
  viewer: Viewer,
  { repo, pr }: z.infer<typeof PULL>,
): Promise<[string, number]> {
  const written = String(pr).trim();
  const digits = /^#?([1-9]\d{0,9})$/.exec(written)?.[1];
  if (repo) requireWriteIn(services.context, viewer, repo);
  if (digits && repo) return [repo, Number(digits)];
  if (digits) throw invalid("Name the repository too, or give the pull request's URL.", "repo");
  const [address, another] = findPullUrls(written);
  if (!address || another)
    throw invalid(`"${clip(written, 200)}" is not the number or the URL of a pull request.`, "pr");
  requireWriteIn(services.context, viewer, repo ?? address.repo);
  const name = await services.resolveRepo(repo ?? address.repo);
  const known = services.context.store.repos.byName(name);
  if (!known || !isInRepo(address, known.url)) throw refusal(`${address.url} is not in ${known?.url ?? name}.`);
  return [name, address.number];
}

export function pullRoutes(services: Services): OpenAPIHono {
  const routes = newRoutes();
  for (const [path, operationId, service, summary] of CALLS) {
    routes.openapi(
      { method: "post", path, operationId, summary, request: { body: jsonBody(PULL) }, responses: created(Card) },
      async ({ req, json, var: { viewer } }) => {
        const id = await services[service](viewer.actor, ...(await locate(services, viewer, req.valid("json"))));
        return json(cardAnswer(services.context, viewer, id), 201);
      },
    );
  }
  return routes;
}
