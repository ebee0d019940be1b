/** What the board keeps besides cards: its own switches, and what it has read from GitHub and written there. */

import type { Footing } from "./pulls.js";

/** A table of rows that are looked up by `Key`, the values of their first fields. */
export interface Records<Row, Key extends (string | number)[]> {
  get(...key: Key): Row | undefined;
  /** Adds the row, or sets the fields that it has. */
  put(row: Row): void;
  remove(...key: Key): void;
}

interface Listed<Row, Key extends (string | number)[]> extends Records<Row, Key> {
  /** The rows whose key starts so. */
  all(...start: (string | number)[]): Row[];
}

interface Expiring<Row, Key extends (string | number)[]> extends Listed<Row & { until: number }, Key> {
  /** Removes those whose time has passed. */
  expire(now: number): void;
}

/** How far a list of recent changes has been read. */
export interface Cursor {
  /** The newest change seen, by GitHub's clock. */
  time: number;
  /** A digest of each item in the overlap before that. */
  seen: string[];
  /** Those to notice once more. */
  fresh: string[];
  /** Of the first page, unless that must be read again whether it has changed or not. */
  etag?: string;
  /** How many more whole passes are owed to something new in it. */
  owed?: number;
}

/** What was last read of a repository. */
interface RepoReads {
  repoId: number;
  settingsVersion?: string | null;
  rulesAt?: number | null;
  /** The label whose issues have been listed. */
  label?: string | null;
  /** The head of its default branch. */
  tip?: string | null;
  /** When GitHub last said that anything was pushed there. */
  pushedAt?: string | null;
  /** A pull request of proposed lessons, while any is open. */
  lessonsPull?: number | null;
  issuesCursor?: Cursor | null;
  commentsCursor?: Cursor | null;
  inlineCursor?: Cursor | null;
}

export interface BoardRow {
  paused?: boolean;
  appSlug?: string | null;
  /** The account that owns the App, or none if an enterprise does. Null until GitHub has said. */
  appOwners?: string[] | null;
  botId?: number | null;
  identity?: string | null;
  /** How far GitHub's clock is ahead of this machine's. */
  clockSkew?: number;
  /** The real path of `default_workdir`, by which the store tells whose turn it is. */
  defaultPath?: string | null;
  /** A digest of the configuration that the cards last followed. */
  configuration?: string | null;
  /** The id of the fact that the search for deleted comments has gone back to. */
  deletionsCursor?: number | null;
}

interface ScheduleRow {
  /** The board's `default_workdir` counts as repository 0. */
  repoId: number;
  name: string;
  /** Times up to `lastAt` have been dealt with, as `cron` names them. It is empty while the schedule is not set. */
  lastAt: number;
  cron?: string | null;
  cardId?: number | null;
  /** Another board took its last time. */
  isOthers?: boolean;
}

/** A `version` is a digest of the words that were last read, or sent. */
export interface RecordTables {
  board: Records<BoardRow, []>;
  /** The local repositories that are paused. */
  pausedPaths: Listed<{ path: string }, [path: string]>;
  cooldowns: Records<{ profile: string; until: number; strikes: number }, [profile: string]>;
  /** Signed-in browsers. The operator's have no login, and a person's holds their grant from GitHub, encrypted. */
  sessions: Expiring<{ id: string; login?: string | null; sealedGrant?: string | null }, [id: string]>;
  /** The OIDC tokens that jobs have signed in with. */
  spentTokens: Expiring<{ id: string }, [id: string]>;
  /** The answers to workflows' calls, for their re-runs, and under repository 0 those to calls with an idempotency key. */
  receipts: Expiring<
    { repoId: number; callId: string; wording: string; attempt: number; answer: object },
    [repoId: number, callId: string, wording: string]
  >;

  repoReads: Records<RepoReads, [repoId: number]>;
  schedules: Listed<ScheduleRow, [repoId: number, name: string]>;
  footings: Listed<Footing, [cardId: number, head: string]>;
  /** Who wrote each issue and pull request that the board has read. */
  openers: Records<{ repoId: number; number: number; login: string }, [repoId: number, number: number]>;
  /** The last commit of a pull request for which `review_pulls` or `adopt_from` has tried to make a card. */
  triedHeads: Records<{ repoId: number; number: number; head: string }, [repoId: number, number: number]>;
  /** The requests for changes that have had inline comments. */
  commentedReviews: Records<{ repoId: number; reviewId: number }, [repoId: number, reviewId: number]>;
  /** The board's own comment in each conversation, and whether the claim in it is a takeover. */
  statusComments: Records<
    { repoId: number; number: number; commentId: number; version: string; isTakeover: boolean },
    [repoId: number, number: number]
  >;
  /** The App's newest check run for each card. */
  checkRuns: Records<
    { cardId: number; checkId: number; head: string; version: string; open: boolean },
    [cardId: number]
  >;
}
