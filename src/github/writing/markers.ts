/** Each thing that the App posts ends in a hidden marker, by which a repeat finds it. */

import { clip } from "../../core/text.js";
import type { User } from "../payloads.js";
import { isApp, type RepoScope } from "../scope.js";

/** GitHub takes 65,536 characters. */
const LONGEST_BODY = 65_000;

const markerOf = (key: string): string => `<!-- kanbounce:${key} -->`;

export const marked = (body: string, key: string): string => `${clip(body, LONGEST_BODY)}\n\n${markerOf(key)}`;

export const withoutMarkers = (body: string): string => body.replace(/<!-- kanbounce:\S{1,100} -->/g, "").trim();

/** Anyone can copy a marker, so only the App's own posts count. */
export function findMarked<Post extends { user: User; body?: string | null }>(
  scope: RepoScope,
  posts: Post[],
  key: string,
): Post | undefined {
  return posts.find(({ user, body }) => isApp(scope, user) && body?.trimEnd().endsWith(markerOf(key)));
}
