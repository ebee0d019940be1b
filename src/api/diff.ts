/** The call that reads a card's changes. */

import { type OpenAPIHono, z } from "@hono/zod-openapi";
import type { DiffView, FileChange } from "../core/text/diff.js";
import { readDiff } from "../core/views/diffs.js";
import type { Shape } from "./answers.js";
import { CARD_PATH, fields, mustBe, parameter, wholeNumber } from "./fields.js";
import { newRoutes, ok } from "./openapi.js";
import type { Services } from "./services.js";

export const commitId = z
  .string()
  .regex(/^[\da-fA-F]{4,40}$/, mustBe("a commit's id: 4 to 40 hexadecimal digits"))
  .transform((written) => written.toLowerCase());

const QUERY = fields({
  run: parameter(wholeNumber(1)),
  unpushed: parameter(z.enum(["true", "false"], mustBe("true or false"))),
  since: parameter(commitId).describe("Only what is new on the card's branch since this commit of it."),
});

const [text, whole, flag] = [z.string(), z.int(), z.boolean()];
const mode = text.nullable().describe("As git writes it. Null on the side that lacks the file.");

const File = z.object({
  path: text,
  former_path: text.nullable().describe("Before a rename."),
  status: z.enum(["added", "deleted", "modified", "renamed"]),
  old_mode: mode,
  new_mode: mode,
  binary: flag,
  added: whole,
  deleted: whole,
  patch: text.nullable().describe("Git's patch of this file. Null if it is past the limit."),
  escaped: flag.describe("Some bytes are not UTF-8, and are written as `<0xE9>`."),
} satisfies Shape<FileChange>);

const Diff = z
  .object({
    commit: text.nullable().describe("The commit that is shown."),
    from: text.nullable().describe("The commit that it is compared with."),
    awaits_allow: flag.describe("`commit` waits to be allowed, and this is all that it would change."),
    unavailable: text.nullable().describe("Why there is no diff."),
    complete: flag.describe("Every file is listed, with its patch."),
    cautions: z.array(text).describe("What is left out, or not shown as it is."),
    notes: z.array(text).describe("About how it was compared."),
    total: z.object({ files: whole, added: whole, deleted: whole }).describe("Of all files, listed or not."),
    files: z.array(File),
  } satisfies Shape<DiffView>)
  .openapi("Diff");

export function diffRoutes({ context, diffs }: Services): OpenAPIHono {
  return newRoutes().openapi(
    {
      method: "get",
      path: "/{id}/diff",
      operationId: "getDiff",
      summary: "Read a card's whole published change, what is new in it, one run's own change, or its unpushed work",
      request: { params: CARD_PATH, query: QUERY },
      responses: ok(Diff),
    },
    async ({ req, json }) => {
      const { unpushed, ...rest } = req.valid("query");
      return json(await readDiff(context, diffs, req.valid("param").id, { ...rest, unpushed: unpushed === "true" }));
    },
  );
}
