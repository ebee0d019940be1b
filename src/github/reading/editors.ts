import type { User } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { isWriter } from "./access.js";
import type { GitHubPost } from "./posts.js";

const EDITOR = `query ($id: ID!) {
  node(id: $id) { ... on Comment { author { login } editor { login type: __typename } } }
}`;

type Editor = { node: { author: User; editor: User } | null };

/** An App with access to issues can edit anyone's comment. For a post that was read from the API just now. */
export async function lastEditor(
  scope: RepoScope,
  { nodeId, mayBeEdited, body }: GitHubPost,
): Promise<"trusted" | "foreign" | "unknown"> {
  if (!mayBeEdited || body === "") return "trusted";
  const node = await scope.api
    .graphql<Editor>(EDITOR, { id: nodeId })
    .then((answer) => answer.node)
    .catch(() => null);
  if (!node || node.editor === undefined) return "unknown";
  const { author, editor } = node;
  return !editor || editor.login === author?.login || (await isWriter(scope, editor)) ? "trusted" : "foreign";
}
