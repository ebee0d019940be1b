/** A label that no webhook told of. The issue's text as it stood then is gone, so it must be shown not to have changed. */

import type { IssueJson } from "../payloads.js";
import { isWriter } from "../reading/access.js";
import { mayHaveChanged } from "../reading/issue-edits.js";
import { isBoardLabel, isHandled, isTaken, labellingMemo, lastLabelling, startLabelled } from "../reading/issues.js";
import type { RepoScope } from "../scope.js";
import { explainOnIssue } from "../writing/command-answers.js";

export async function readLabel(scope: RepoScope, issue: IssueJson): Promise<void> {
  const { number, labels } = issue;
  if (!labels?.some((label) => isBoardLabel(scope, label?.name))) return;
  if (isTaken(scope, number) && labellingMemo(scope, number).get()) return;
  const event = await lastLabelling(scope, number);
  if (!event) return;
  const labelling = { eventId: event.id, by: event.actor, at: Date.parse(event.created_at) };
  if (isHandled(scope, number, labelling)) return;
  const counts = await isWriter(scope, event.actor);
  if (counts && (isTaken(scope, number) || !(await mayHaveChanged(scope, issue, labelling.at)))) {
    return startLabelled(scope, issue, labelling);
  }
  scope.context.store.transaction(() => {
    labellingMemo(scope, number).put({ eventId: event.id, at: labelling.at });
    const text =
      "This issue may have been edited since it was labelled. Read it, then take the label off and put it on again.";
    if (counts) explainOnIssue(scope, number, text);
  });
}
