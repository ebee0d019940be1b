/** The fields that the App reads, from GitHub's own description. Its webhooks and REST answers have them in common. */

import type { components } from "@octokit/openapi-types";

/** The description lets an id be a bigint. GitHub's ids are far below the size at which one would be. */
type Parsed<Json> = Json extends bigint
  ? never
  : Json extends object
    ? { [Name in keyof Json]: Parsed<Json[Name]> }
    : Json;

export type Schemas = Parsed<components["schemas"]>;

/** A webhook may leave out, or give as null, what REST always has. */
type Loose<Json, Name extends keyof Json> = { [Each in Name]?: Json[Each] | null };

type Account = Schemas["simple-user"];

/** Null, or the login `ghost`, for a deleted account. */
export type User = (Pick<Account, "login"> & Partial<Pick<Account, "type">>) | null | undefined;

/** An enterprise has a slug where others have a login. */
type Holder = { login?: string; slug?: string } | null;

export interface AppJson {
  slug: string;
  owner?: Holder;
}

export interface InstallationJson extends Pick<Schemas["installation"], "id" | "suspended_at"> {
  account: Holder;
}

export type RepoJson = Pick<Schemas["repository"], "id" | "full_name"> &
  Loose<Schemas["repository"], "default_branch" | "private" | "archived"> & { pushed_at?: string | number | null };

export interface IssueJson
  extends Pick<Schemas["issue"], "number" | "node_id" | "title" | "body" | "updated_at">,
    Loose<Schemas["issue"], "state" | "closed_at" | "created_at" | "locked" | "comments"> {
  user: User;
  state_reason?: string | null;
  labels?: (Pick<Schemas["label"], "name"> | null)[];
  /** Only where one issue is asked for. */
  closed_by?: User;
  pull_request?: object;
}

export interface IssueEventJson extends Pick<Schemas["issue-event"], "id" | "event" | "created_at"> {
  actor: User;
  label?: Pick<Schemas["label"], "name">;
  source?: { issue?: IssueJson & { repository?: Pick<RepoJson, "id"> } };
}

type FullPull = Schemas["pull-request"];

/** `mergeable` is null while GitHub works it out, and absent from lists. */
export interface PullJson
  extends Pick<FullPull, "number" | "title" | "body" | "html_url" | "state" | "node_id" | "draft">,
    Pick<FullPull, "created_at" | "updated_at" | "closed_at" | "merged_at">,
    Loose<FullPull, "mergeable" | "review_comments"> {
  user: User;
  labels?: IssueJson["labels"];
  requested_reviewers?: ({ id: number; login?: string } | null)[] | null;
  requested_teams?: { slug?: string }[] | null;
  auto_merge?: object | null;
  merge_commit_sha?: string | null;
  head: Pick<FullPull["head"], "ref" | "sha"> & { repo: Pick<RepoJson, "id"> | null };
  base: Pick<FullPull["base"], "ref">;
}

export interface CommentJson
  extends Pick<Schemas["issue-comment"], "id" | "node_id" | "html_url" | "created_at" | "updated_at">,
    Loose<Schemas["issue-comment"], "body"> {
  user: User;
  reactions?: { "+1"?: number };
}

type Inline = Schemas["pull-request-review-comment"];

export interface InlineJson
  extends CommentJson,
    Pick<Inline, "pull_request_review_id" | "in_reply_to_id" | "path" | "diff_hunk" | "subject_type">,
    Pick<Inline, "commit_id" | "original_commit_id">,
    Loose<Inline, "side" | "line" | "start_line" | "original_line" | "original_start_line"> {}

/** `state` is lower case in webhooks, and upper case in REST. */
export interface ReviewJson
  extends Pick<Schemas["pull-request-review"], "id" | "node_id" | "html_url" | "state" | "commit_id">,
    Loose<Schemas["pull-request-review"], "body" | "submitted_at"> {
  user: User;
}

export type CheckRunJson = Schemas["check-run"];
