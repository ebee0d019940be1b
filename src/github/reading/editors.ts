import type { User } from "../payloads.js";
import { ask, type RepoScope } from "../scope.js";
import { isWriter } from "./access.js";
import type { GitHubPost } from "./posts.js";

const EDITOR = `query ($id: ID!) {
  node(id: $id) { ... on Comment { author { login } editor { login type: __typename } } }
}`;

type Editor = { node: { author: User; editor: User } | null };

/** An App with access to issues can edit anyone's comment. For a post that was read from the API just now. */
export async function hasForeignEditor(scope: RepoScope, { nodeId, mayBeEdited, body }: GitHubPost): Promise<boolean> {
  if (!mayBeEdited || body === "") return false;
  const { author, editor } = (await ask<Editor>(scope, EDITOR, { id: nodeId }))?.node ?? {};
  return !!editor && editor.login !== author?.login && !(await isWriter(scope, editor));
}
