import type { User } from "../payloads.js";
import { isWriter } from "../reading/access.js";
import type { RepoScope } from "../scope.js";
import type { GitHubPost } from "./posts.js";

const EDITOR = `query ($id: ID!) {
  node(id: $id) { ... on Comment { author { login } editor { login type: __typename } } }
}`;

type Answer = { node: { author: User; editor: User } | null };

/** Null if GitHub cannot say. */
export async function askForEditor(scope: RepoScope, id: string): Promise<Answer["node"]> {
  const answer = await scope.api.graphql<Answer>(EDITOR, { id }).catch(() => null);
  return answer?.node?.editor === undefined ? null : answer.node;
}

/** An App with access to issues can edit anyone's comment. For a post that was read from the API just now. */
export async function lastEditor(
  scope: RepoScope,
  { nodeId, mayBeEdited, body }: Pick<GitHubPost, "nodeId" | "mayBeEdited" | "body">,
): Promise<"trusted" | "foreign" | "unknown"> {
  if (!mayBeEdited || body === "") return "trusted";
  const node = await askForEditor(scope, nodeId);
  if (!node) return "unknown";
  const { author, editor } = node;
  return !editor || editor.login === author?.login || (await isWriter(scope, editor)) ? "trusted" : "foreign";
}
