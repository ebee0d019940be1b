import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import { tidy } from "../../core/text/plain.js";
import { digest } from "../digest.js";
import type { PullJson } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { isWriterOrApp } from "./access.js";
import { lastEditor } from "./editors.js";

/** Keeps a pull request's description for the agents, unless someone who may not steer them has worded it. */
export async function readDescription(scope: RepoScope, card: Card, pull: PullJson): Promise<void> {
  const { context, repo } = scope;
  const body = tidy(pull.body ?? "");
  const read = { repoId: repo.id, key: `description:${pull.number}`, version: digest(body) };
  if (
    isFinished(card) ||
    body === card.description ||
    context.store.posts.get(repo.id, read.key)?.version === read.version
  )
    return;
  const isTrusted = await isWriterOrApp(scope, pull.user);
  const editor = isTrusted ? await lastEditor(scope, { nodeId: pull.node_id, mayBeEdited: true, body }) : "foreign";
  if (editor === "unknown") return;
  context.store.transaction(() => {
    context.store.posts.put(read);
    if (editor === "trusted") apply(context, GITHUB, card.id, { name: "description_read", text: body });
  });
}
