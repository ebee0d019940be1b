/** A label that no webhook told of. The issue's text as it stood then is gone, so it must be shown not to have changed. */

import { isPassing } from "../client/errors.js";
import type { Visit } from "../hub.js";
import type { IssueJson } from "../payloads.js";
import { isWriter } from "../reading/access.js";
import {
  isBoardLabel,
  isHandled,
  isTaken,
  labellingMemo,
  lastEvent,
  lastLabelling,
  startLabelled,
} from "../reading/issues.js";
import { explainOnIssue } from "../writing/command-answers.js";

const LAST_EDIT = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { lastEditedAt } }
}`;

type LastEdit = { repository: { issue: { lastEditedAt: string | null } } };

/** Only its author and writers can edit an issue. A comment moves `updated_at` too, so that alone proves no edit. */
async function mayHaveChanged(here: Visit, issue: IssueJson, since: number): Promise<boolean> {
  if (Date.parse(issue.updated_at) <= since || (await isWriter(here, issue.user))) return false;
  const [owner, name] = here.repo.fullName.split("/");
  const answer = await here.api.graphql<LastEdit>(LAST_EDIT, { owner, name, number: issue.number }).catch((error) => {
    if (isPassing(error)) throw error;
  });
  if (!answer) return true;
  const renaming = await lastEvent(here, issue.number, ({ event }) => event === "renamed");
  return [answer.repository.issue.lastEditedAt, renaming?.created_at].some((time) => time && Date.parse(time) >= since);
}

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
