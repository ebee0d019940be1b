import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import type { Card } from "../../core/model/card.js";
import { isFinished } from "../../core/model/lanes.js";
import { pullOf } from "../../core/rules/cards/lookups.js";
import { tidy } from "../../core/text/plain.js";
import { digest } from "../digest.js";
import type { PullJson } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { lastEditor } from "../timeline/editors.js";
import { isWriterOrApp } from "./access.js";

/** Keeps a pull request's description for the agents, unless someone who may not steer them has worded it. */
export async function readDescription(scope: RepoScope, card: Card, pull: PullJson): Promise<void> {
  const { context } = scope;
  const body = tidy(pull.body ?? "");
  const version = digest(body);
  const known = pullOf(context, card);
  if (isFinished(card) || body === known?.description || version === known?.descriptionVersion) return;
  const isTrusted = await isWriterOrApp(scope, pull.user);
  const editor = isTrusted ? await lastEditor(scope, { nodeId: pull.node_id, mayBeEdited: true, body }) : "foreign";
  if (editor === "unknown") return;
  apply(context, GITHUB, card.id, { name: "description_read", version, text: editor === "trusted" ? body : undefined });
}
