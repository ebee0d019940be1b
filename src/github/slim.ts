/** What the inbox keeps of a webhook: the fields that handlers read, which are about a tenth of it. */

import type { InlineJson, IssueJson, PullJson, RepoJson, ReviewJson, User } from "./payloads.js";

/** `true` keeps a value whole. The fields given for a list are those of its items. */
type Fields = { [name: string]: true | Fields };

/** Names every field of a type, so one that is added there and not here does not compile. */
type AllOf<Json> = Json extends (infer Item)[]
  ? AllOf<NonNullable<Item>>
  : { [Name in keyof Json]-?: true | AllOf<NonNullable<Json[Name]>> };

const user = { login: true, type: true } satisfies AllOf<NonNullable<User>>;
const post = { id: true, node_id: true, user, body: true, html_url: true } as const;
const topic = { number: true, title: true, body: true, state: true, user, closed_at: true } as const;

const READ = {
  action: true,
  sender: user,
  installation: { id: true },
  repository: { id: true, full_name: true, default_branch: true } satisfies AllOf<RepoJson>,
  issue: {
    ...topic,
    labels: { name: true },
    updated_at: true,
    closed_by: user,
    pull_request: {},
  } satisfies AllOf<IssueJson>,
  label: { name: true },
  pull_request: {
    ...topic,
    html_url: true,
    node_id: true,
    draft: true,
    auto_merge: {},
    created_at: true,
    merged_at: true,
    mergeable: true,
    head: { ref: true, sha: true, repo: { id: true } },
    base: { ref: true },
  } satisfies AllOf<PullJson>,
  comment: {
    ...post,
    created_at: true,
    updated_at: true,
    pull_request_review_id: true,
    in_reply_to_id: true,
    path: true,
    diff_hunk: true,
    subject_type: true,
    line: true,
    start_line: true,
    original_line: true,
    original_start_line: true,
  } satisfies AllOf<InlineJson>,
  review: { ...post, state: true, commit_id: true, submitted_at: true } satisfies AllOf<ReviewJson>,
  check_run: { app: { id: true }, head_sha: true, name: true, conclusion: true, pull_requests: { number: true } },
  merge_group: { head_sha: true },
  // Of a status, a push and a dispatch.
  sha: true,
  context: true,
  state: true,
  ref: true,
  client_payload: true,
} satisfies Fields;

function pick(value: unknown, fields: true | Fields): unknown {
  if (fields === true || typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => pick(item, fields));
  const kept: Record<string, unknown> = {};
  for (const name in fields) {
    const found = (value as Record<string, unknown>)[name];
    if (found !== undefined) kept[name] = pick(found, fields[name] as true | Fields);
  }
  return kept;
}

export const slim = (payload: object): object => pick(payload, READ) as object;
