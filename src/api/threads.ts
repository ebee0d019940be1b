/** The call with which the page finds the lines of comments and findings. It may change in any release. */

import { type OpenAPIHono, z } from "@hono/zod-openapi";
import { MOST_COMMITS_FOLLOWED } from "../core/text/moves.js";
import { readThreads } from "../core/views/threads.js";
import { commitId } from "./diff.js";
import { CARD_PATH, fields, parameter, text } from "./fields.js";
import { newRoutes, okAs } from "./openapi.js";
import type { Services } from "./services.js";

const commits = z.array(commitId).max(MOST_COMMITS_FOLLOWED, `must have at most ${MOST_COMMITS_FOLLOWED} commits`);
const QUERY = fields({ to: commitId, from: parameter(text.transform((list) => list.split(",")).pipe(commits)) });

export function threadRoutes({ context, diffs }: Services): OpenAPIHono {
  return newRoutes().openapi(
    {
      method: "get",
      path: "/cards/{id}/threads",
      hide: true,
      request: { params: CARD_PATH, query: QUERY },
      responses: okAs("application/json"),
    },
    async ({ req, var: { viewer } }) => {
      const { to, from = [] } = req.valid("query");
      return Response.json(await readThreads(context, diffs, viewer, { id: req.valid("param").id, to, from }));
    },
  );
}
