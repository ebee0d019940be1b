import type { Card, CardEvent, Lane, Mention, NewCard, OwnColumn } from "../model/card.js";
import type { DispatchNote } from "../model/dispatch.js";
import type { HeadProof } from "../model/evidence.js";
import type { Comment, Feedback, Review } from "../model/feedback.js";
import type { Finding } from "../model/findings.js";
import type { Hold } from "../model/holds.js";
import type { Inspection } from "../model/inspection.js";
import type { OutboxMessage } from "../model/outbox.js";
import type { HeadChecks, Pull, PullState } from "../model/pulls.js";
import type { Records, RecordTables } from "../model/records.js";
import type { Repo } from "../model/repos.js";
import type { Run, RunState, Spending } from "../model/runs.js";
import type { RunnerName } from "../model/settings.js";
import type { OverviewTable, Readable, Scope } from "./overview-store.js";
import type { Delivery, Queue } from "./queue.js";
import type { FactTable, TenureTable, WordTable } from "./timeline.js";

/** A table without the calls that change a card, or what hangs off it. */
type Reads<Table> = Omit<Table, "add" | "save" | "remove" | "link" | "unlink" | "noteTurn" | "put" | "amend">;

/** Only a command's handler is given this. */
export interface WritableStore extends Store {
  cards: CardTable;
  parents: ParentTable;
  events: EventTable;
  comments: CommentTable;
  feedback: FeedbackTable;
  reviews: ReviewTable;
  runs: RunTable;
  mentions: MentionTable;
  notes: NoteTable;
  checks: Records<HeadChecks, [cardId: number]>;
  proofs: Records<HeadProof, [cardId: number]>;
  inspections: Records<Inspection, [cardId: number]>;
  findings: FindingTable;
  tenures: TenureTable;
  words: WordTable;
}

/** What the rules need from storage. Every call is synchronous, so a transaction cannot interleave with another. */
export interface Store extends RecordTables {
  /** All or nothing, holding the write lock from the start. Calls may nest. */
  transaction<T>(work: () => T): T;
  /** Calls `listener` after each transaction that changed something. Returns a function that stops that. */
  onCommit(listener: () => void): () => void;
  /** The cards that commands have changed with no event since an earlier answer's `mark`. */
  changedQuietly(mark?: number): { cardIds: number[]; mark: number };
  /** Tries a write, and says why it failed. Null if the board can be written. */
  writeFault(): string | null;
  close(): void;
  cards: Reads<CardTable>;
  parents: Reads<ParentTable>;
  events: Reads<EventTable>;
  comments: Reads<CommentTable>;
  feedback: Reads<FeedbackTable>;
  reviews: Reads<ReviewTable>;
  runs: Reads<RunTable>;
  mentions: Reads<MentionTable>;
  notes: Reads<NoteTable>;
  checks: Reads<Records<HeadChecks, [cardId: number]>>;
  proofs: Reads<Records<HeadProof, [cardId: number]>>;
  inspections: Reads<Records<Inspection, [cardId: number]>>;
  findings: Reads<FindingTable>;
  tenures: Reads<TenureTable>;
  words: Reads<WordTable>;
  facts: FactTable;
  pulls: PullTable;
  repos: RepoTable;
  overview: OverviewTable;
  inbox: Queue<Delivery>;
  outbox: Queue<OutboxMessage>;
}

interface Table<Row, Id extends keyof Row> {
  add(row: Omit<Row, Id>): Row;
  /** Oldest first. */
  of(cardId: number): Row[];
}

export interface EventTable extends Table<CardEvent, "seq"> {
  save(event: CardEvent): void;
  since(cardId: number, seq: number): CardEvent[];
  /** Oldest first. */
  ofKinds(cardId: number, ...kinds: CardEvent["kind"][]): CardEvent[];
  /** The card's newest of any of these kinds. */
  last(cardId: number, ...kinds: CardEvent["kind"][]): CardEvent | undefined;
  /** Whether the run has changed the title or the description of a pull request. */
  hasDescribed(runId: number): boolean;
  /** Of all cards, oldest first. */
  after(seq: number, limit: number): CardEvent[];
  /** Zero on an empty board. */
  newestSeq(): number;
}

interface CardFilter {
  lane?: Lane;
  scope?: Scope;
  after?: number;
  limit: number;
}

export interface CardTable {
  add(card: NewCard): Card;
  get(id: number): Card | undefined;
  /** Given the card as it is stored, it writes only what differs. */
  save(card: Card, stored?: Card): void;
  page(filter: CardFilter): Card[];
  byIdempotencyKey(key: string): Card | undefined;
  /** Each of these three gives the unfinished card, or else the one that had it last. */
  byIssue(repoId: number, issue: number): Card | undefined;
  byPull(repoId: number, number: number): Card | undefined;
  byBranch(repoId: number, branch: string): Card | undefined;
  unfinishedIn(repoId: number): Card[];
  /** The numbers of unfinished cards' open pull requests into that branch. */
  openPullsInto(repoId: number, base: string): number[];
  stackedOn(id: number): number[];
  hasUnfinishedIn(repoId: number): boolean;
  at(repoId: number, head: string): Card[];
  hasUnfinishedWithoutOpenPull(repoId: number): boolean;
  /** Unfinished cards with an issue, a pull request or a hold that GitHub could end, in order of id. */
  watched(after: number, limit: number): Card[];
  countWatched(): number;
  /** The unfinished ones that have yet to read what they missed. */
  behind(): Card[];
  withPullChangedSince(time: number): Card[];
  idsIn(lane: Lane): number[];
  idsInColumn(column: OwnColumn): number[];
  /** The local repositories that cards name. */
  workspacePaths(): string[];
  /** Gives another spelling of a path to the cards that name it, which is no change to them. */
  respellPath(former: string, path: string): void;
  hasAnyIn(repoId: number): boolean;
  countByLane(readable: Readable): { lane: Lane; count: number }[];
  /** A question on GitHub counts only if it was answered before that time. */
  nextFinishedOnDiskId(answeredBefore: number): number | undefined;
  /** The card that has the questions of that conversation. */
  askedIn(repoId: number, number: number): Card | undefined;
  pullSlotsTaken(repoId: number): number;
  held(limit: number): Card[];
}

export interface NoteTable {
  of(cardId: number): DispatchNote;
  amend(cardId: number, changes: Partial<DispatchNote>): void;
  dueIds(now: number, limit: number): number[];
  /** By priority, then of the repository whose last turn is longest ago, then oldest first. Each runner has its own queue. */
  nextQueuedId(runner: RunnerName): number | undefined;
  queuedIds(limit: number): number[];
  /** The card's repository has had its turn, with that run. */
  noteTurn(id: number, runId: number): void;
  nextWakeAt(): number | null;
  /** Has the dispatcher look again at the cards held for `reason`, or for any reason. */
  wakeHeld(now: number, reason?: Hold["reason"]): void;
  wakeQueued(now: number): void;
}

export interface ParentTable {
  link(childId: number, parentId: number): void;
  unlink(childId: number, parentId: number): void;
  of(childId: number): { id: number; lane: Lane }[];
  childIds(parentId: number): number[];
  isAncestor(ancestorId: number, cardId: number): boolean;
}

type Optional = "key" | "why" | "place" | "posting";

export interface CommentTable {
  add(row: Omit<Comment, "id" | Optional> & Partial<Pick<Comment, Optional>>): Comment;
  /** Oldest first. */
  of(cardId: number): Comment[];
  byKey(cardId: number, key: string): Comment | undefined;
  save(comment: Comment): void;
  remove(id: number): void;
}

export interface FeedbackTable extends Table<Feedback, "id"> {
  get(id: number): Feedback | undefined;
  /** Given the item as it is stored, it writes only what differs. */
  save(item: Feedback, stored?: Feedback): void;
  byKey(cardId: number, key: string): Feedback | undefined;
  byKeyPrefix(cardId: number, prefix: string): Feedback[];
  inState(cardId: number, state: Feedback["state"]): Feedback[];
  /** Those that were answered so. */
  withOutcome(cardId: number, outcome: "fixed" | "unanswered"): Feedback[];
  /** Of all cards, oldest first. */
  ofFinding(findingId: number): Feedback[];
  count(cardId: number, state: Feedback["state"]): number;
  /** The people who gave feedback under their own login, in the order of their first. */
  steerers(cardId: number): string[];
  /** People's latest item outside threads. */
  lastUnthreaded(cardId: number): Feedback | undefined;
  /** What that run answered to such items. */
  unthreadedAnswers(cardId: number, runId: number): string[];
  hasPending(cardId: number): boolean;
  hasPendingFromPerson(cardId: number): boolean;
  /** Whether a manual item with this text, on this line, is pending or delivered. */
  hasOpenText(cardId: number, body: string, place: Feedback["place"]): boolean;
}

export interface FindingTable {
  add(row: Omit<Finding, "id">): Finding;
  get(id: number): Finding | undefined;
  save(finding: Finding, stored?: Finding): void;
  /** Those of the card's pull request, or its own while it has none. Oldest first, as in the next two. */
  of(card: Pick<Card, "id" | "repoId" | "pullNumber">): Finding[];
  standing(card: Pick<Card, "id" | "repoId" | "pullNumber">): Finding[];
  raisedBy(run: Pick<Run, "id" | "cardId">): Finding[];
}

export interface ReviewTable extends Table<Review, "id"> {
  save(review: Review, stored?: Review): void;
  /** Oldest first. */
  standing(cardId: number): Review[];
}

export interface RunTable extends Table<Run, "id"> {
  /** Writes who holds the run, until when, and in which phase, which is no change to its card. */
  setLease(run: Pick<Run, "id" | "job" | "leaseUntil" | "phase">): void;
  get(id: number): Run | undefined;
  save(run: Run): void;
  /** Newest first. */
  recent(cardId: number, limit: number): Run[];
  inState(state: "running" | "publishing"): Run[];
  /** When the `n`th newest run started, if after `since`. Runs in the states `except` are left out. */
  nthNewestStart(n: number, since: number, except: readonly RunState[]): number | null;
  /** Newest first. */
  costsSince(since: number): { startedAt: number; costUsd: number }[];
  spending(of: { cardId: number } | { since: number; readable: Readable }): Spending;
  spendingByProfile(since: number, readable: Readable): ({ profile: string } & Spending)[];
  spendingByCard(since: number, readable: Readable, limit: number): ({ card: number } & Spending)[];
}

export interface MentionTable extends Table<Mention, "id"> {
  save(mention: Mention): void;
  byUrl(url: string): Mention[];
  /** The open ones, oldest first. */
  open(cardId: number): Mention[];
}

export interface PullTable {
  get(repoId: number, number: number): Pull | undefined;
  newestFrom(repoId: number, branch: string): Pull | undefined;
  /** Adds the row, or sets the fields that it has. */
  put(pull: Partial<Pull> & PullState & Pick<Pull, "repoId">): void;
}

export interface RepoTable {
  get(id: number): Repo | undefined;
  byName(fullName: string): Repo | undefined;
  all(): Repo[];
  paused(): Repo[];
  put(repo: Repo): void;
}
