/** Each thing that the App posts ends in a hidden marker, by which a repeat finds it. */

import { clip } from "../../core/text/plain.js";
import type { User } from "../payloads.js";
import { isApp, type RepoScope } from "../scope.js";

/** GitHub takes 65,536 characters. */
const LONGEST_BODY = 56_000;
const MOST_NOTES = 100;

const markerOf = (key: string): string => `<!-- kanbounce:${key} -->`;

/** `notes` are markers too, and tell any board what this post stands for. */
export const marked = (body: string, key: string, notes: string[] = []): string =>
  `${clip(body, LONGEST_BODY)}\n\n${[...notes.slice(0, MOST_NOTES), key].map(markerOf).join("\n")}`;

/** The values of the notes `KIND:VALUE` in a post of the App's. Only its last lines count, since it may quote others. */
export function notesIn(
  scope: RepoScope,
  { user, body }: { user: User; body?: string | null },
  kind: string,
): string[] {
  const lines = isApp(scope, user) ? (body ?? "").trimEnd().split(/\r?\n/) : [];
  const keys = lines.map((line) => /^<!-- kanbounce:(\S{1,100}) -->$/.exec(line)?.[1]);
  const own = keys.slice(keys.lastIndexOf(undefined) + 1);
  return own.flatMap((key) => (key?.startsWith(`${kind}:`) ? key.slice(kind.length + 1) : []));
}

/** A post of the App's as its text, and the markers at its end. */
export function splitAtMarkers(body: string): [text: string, markers: string] {
  const at = body.lastIndexOf("\n\n<!-- kanbounce:");
  return at < 0 ? [body, ""] : [body.slice(0, at), body.slice(at)];
}

export const withoutMarkers = (body: string): string => body.replace(/<!-- kanbounce:\S{1,100} -->/g, "").trim();

/** Anyone can copy a marker, so only the App's own posts count. */
export function findMarked<Post extends { user: User; body?: string | null }>(
  scope: RepoScope,
  posts: Post[],
  key: string,
): Post | undefined {
  return posts.find(({ user, body }) => isApp(scope, user) && body?.trimEnd().endsWith(markerOf(key)));
}
