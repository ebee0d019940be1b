/** The fields that the App reads, which GitHub's webhooks and REST answers have in common. */

/** Null, or the login `ghost`, for a deleted account. */
export type User = { login: string; type?: string } | null | undefined;

export interface RepoJson {
  id: number;
  full_name: string;
  default_branch?: string;
}

export interface IssueJson {
  number: number;
  title: string;
  body?: string | null;
  state?: string;
  user: User;
  labels?: ({ name: string } | null)[];
  updated_at: string;
  closed_at?: string | null;
  /** Only where one issue is asked for. */
  closed_by?: User;
  pull_request?: unknown;
}

export interface IssueEventJson {
  id: number;
  event: string;
  actor: User;
  created_at: string;
  label?: { name: string };
  source?: { issue?: IssueJson & { repository?: { id: number } } };
}

export interface PullJson {
  number: number;
  title: string;
  body: string | null;
  html_url: string;
  state: string;
  node_id: string;
  draft?: boolean;
  auto_merge?: object | null;
  user: User;
  created_at: string;
  closed_at: string | null;
  merged_at: string | null;
  /** Null while GitHub works it out, and absent from lists. */
  mergeable?: boolean | null;
  head: { ref: string; sha: string; repo: { id: number } | null };
  base: { ref: string };
}

export interface CommentJson {
  id: number;
  node_id: string;
  user: User;
  body: string | null;
  html_url: string;
  created_at: string;
  updated_at: string;
}

export interface InlineJson extends CommentJson {
  pull_request_review_id: number | null;
  in_reply_to_id?: number;
  path: string;
  diff_hunk: string;
  subject_type?: string;
  line?: number | null;
  start_line?: number | null;
  original_line?: number | null;
  original_start_line?: number | null;
}

export interface ReviewJson {
  id: number;
  node_id: string;
  user: User;
  body: string | null;
  html_url: string;
  /** Lower case in webhooks, upper case in REST. */
  state: string;
  commit_id: string | null;
  submitted_at?: string | null;
}

export interface CheckRunJson {
  id: number;
  name: string;
  status: string;
  conclusion: string | null;
  external_id?: string | null;
  output?: { title: string | null; summary: string | null; text: string | null; annotations_count?: number };
  app: { id: number; slug?: string } | null;
  check_suite?: { id: number } | null;
}

export interface StatusJson {
  context: string;
  state: string;
  description: string | null;
  target_url: string | null;
}
