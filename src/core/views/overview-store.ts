import type { Card, Lane } from "../model.js";

/** A card of a working lane that only a person can get moving is in `held`, and not in its lane. */
export type Column = Lane | "held";

export interface OverviewFilter {
  repoId?: number;
  /** As author or reviewer. */
  profile?: string;
  /** Each must be in the title, whatever its case and accents, or be the card's name or its issue's or pull's number. */
  words: string[];
}

export interface MergedPull {
  card: number;
  title: string;
  number: number;
  mergedAt: number;
  costUsd: number | null;
}

/** The reads behind the web board. Spans of time are in milliseconds. */
export interface OverviewTable {
  counts(filter: OverviewFilter): { name: Column; count: number }[];
  /** `ready` in the order of starting, and any other with the last changed first. */
  first(column: Column, filter: OverviewFilter, limit: number): Card[];
  /** The stays in a lane that ended after `since`. */
  stays(since: number): { lane: Lane; span: number }[];
  /** For each card done after `since`, how often it was bounced or routed. */
  returns(since: number): number[];
  answerSpans(since: number): number[];
  /** Oldest first. */
  merged(since: number): MergedPull[];
}
