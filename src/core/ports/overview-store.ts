import { LANES, type Lane, OWN_COLUMNS, type OwnColumn } from "../model/card.js";

/** A card with a column of its own is there, and not in its lane's. */
export type Column = Lane | OwnColumn;

export const COLUMNS: readonly Column[] = [...LANES, ...OWN_COLUMNS];
export const NEEDS_A_PERSON: readonly Column[] = ["acceptance", "to_review", "blocked", "triage", "held"];

/** The repositories whose cards a viewer may read. Null for the operator, who sees local cards too. */
export type Readable = readonly number[] | null;

export interface Scope {
  readable: Readable;
  repoId?: number;
  /** A local repository, which is also that of the cards that name none if `isDefaultPath`. */
  path?: string;
  isDefaultPath?: boolean;
}

/** A card fits if its title has `text`, whatever the case and accents, or if it has all of the rest that is given. */
export interface SearchTerm {
  text: string;
  cardId?: number;
  repoId?: number;
  /** Of its issue or its pull request. */
  number?: number;
}

export interface OverviewFilter extends Scope {
  /** As author or reviewer. */
  profile?: string;
  /** What this login wrote or asked for, with its steps, is to review, or has steered and now needs a person. */
  mine?: string;
  /** A card must fit each. */
  terms: SearchTerm[];
}

interface MergedPull {
  card: number;
  title: string;
  number: number;
  mergedAt: number;
  costUsd: number | null;
  unpricedRuns: number;
  estimatedRuns: number;
}

/** The reads behind the web board. Spans of time are in milliseconds. */
export interface OverviewTable {
  counts(filter: OverviewFilter): { name: Column; count: number }[];
  /** `ready` in the order of starting, and any other with the last changed first. */
  firstIds(column: Column, filter: OverviewFilter, limit: number): number[];
  /** The stays in a lane that ended after `since`. */
  stays(since: number, readable: Readable): { lane: Lane; span: number }[];
  /** For each card done after `since`, how often it went back to its author for one of `causes`. */
  returns(since: number, readable: Readable, causes: string[]): number[];
  answerSpans(since: number, readable: Readable): number[];
  /** Oldest first. */
  merged(since: number, readable: Readable): MergedPull[];
}
