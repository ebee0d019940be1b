import { trustInEdit } from "../../core/model/facts.js";
import type { User } from "../payloads.js";
import { standingOf } from "../reading/access.js";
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

export async function trustInEditor(scope: RepoScope, editor: User, author?: string): Promise<"trusted" | "foreign"> {
  const isAuthor = !editor || editor.login === author;
  return trustInEdit({ isAuthor, standing: isAuthor ? null : await standingOf(scope, editor) });
}

/** For a post that was read from the API just now. */
export async function lastEditor(
  scope: RepoScope,
  { nodeId, mayBeEdited, body }: Pick<GitHubPost, "nodeId" | "mayBeEdited" | "body">,
): Promise<"trusted" | "foreign" | "unknown"> {
  if (!mayBeEdited || body === "") return "trusted";
  const node = await askForEditor(scope, nodeId);
  return node ? trustInEditor(scope, node.editor, node.author?.login) : "unknown";
}
