import type { IssueEventJson, IssueJson } from "../payloads.js";
import { askAbout, type RepoScope } from "../scope.js";
import { isWriter } from "./access.js";

const LAST_EDIT = `query ($owner: String!, $name: String!, $number: Int!) {
  repository(owner: $owner, name: $name) { issue(number: $number) { lastEditedAt } }
}`;

type LastEdit = { issue: { lastEditedAt: string | null } };

/** Of an issue or a pull request, oldest first. */
export const listEvents = ({ api, root }: RepoScope, number: number): Promise<IssueEventJson[]> =>
  api.list(`${root}/issues/${number}/events`);

export async function lastEvent(
  scope: RepoScope,
  number: number,
  fits: (event: IssueEventJson) => boolean,
): Promise<IssueEventJson | undefined> {
  return (await listEvents(scope, number)).findLast(fits);
}

/** Only its author and writers can edit an issue. A comment moves `updated_at` too, so that alone proves no edit. */
export async function mayHaveChanged(scope: RepoScope, issue: IssueJson, since: number): Promise<boolean> {
  // Times are whole seconds, so an edit in the same one may have come after.
  if (Date.parse(issue.updated_at) < since || (await isWriter(scope, issue.user))) return false;
  const answer = await askAbout<LastEdit>(scope, LAST_EDIT, issue.number);
  if (!answer) return true;
  const renaming = await lastEvent(scope, issue.number, ({ event }) => event === "renamed");
  return [answer.issue.lastEditedAt, renaming?.created_at].some((time) => time && Date.parse(time) >= since);
}
