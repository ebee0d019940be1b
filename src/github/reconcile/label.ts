/** A label that no webhook told of. The issue's text as it stood then is gone, so it must be shown not to have changed. */

import type { Visit } from "../hub.js";
import type { IssueJson } from "../payloads.js";
import { isWriter } from "../reading/access.js";
import { mayHaveChanged } from "../reading/issue-edits.js";
import { isBoardLabel, isHandled, isTaken, labellingMemo, lastLabelling, startLabelled } from "../reading/issues.js";
import { explainOnIssue } from "../writing/command-answers.js";

export async function readLabel(here: Visit, issue: IssueJson): Promise<void> {
  const { number, labels } = issue;
  if (!labels?.some((label) => isBoardLabel(here, label?.name))) return;
  if (isTaken(here, number) && labellingMemo(here, number).get()) return;
  const event = await lastLabelling(here, number);
  if (!event) return;
  const labelling = { eventId: event.id, by: event.actor, at: Date.parse(event.created_at) };
  if (isHandled(here, number, labelling)) return;
  const counts = await isWriter(here, event.actor);
  if (counts && (isTaken(here, number) || !(await mayHaveChanged(here, issue, labelling.at)))) {
    return startLabelled(here, issue, labelling);
  }
  here.context.store.transaction(() => {
    labellingMemo(here, number).put({ eventId: event.id, at: labelling.at });
    const text =
      "This issue may have been edited since it was labelled. Read it, then take the label off and put it on again.";
    if (counts) explainOnIssue(here, number, text);
  });
}
