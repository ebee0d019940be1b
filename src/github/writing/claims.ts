/** A board marks a conversation as its own with a hidden note in its status comment, or in its pull request's description. */

import { boardIdentity, type OwnershipMark, ownerBy } from "../../core/rules/cards/ownership.js";
import type { User } from "../payloads.js";
import type { RepoScope } from "../scope.js";
import { notesIn } from "./markers.js";

export type Marked = { user: User; body?: string | null };

export const ownershipNote = ({ context }: RepoScope, isTakeover = false): string =>
  `${isTakeover ? "takeover" : "claim"}:${boardIdentity(context)}`;

export const marksIn = (scope: RepoScope, post: Marked): OwnershipMark[] => [
  ...notesIn(scope, post, "claim").map((board) => ({ board, isTakeover: false })),
  ...notesIn(scope, post, "takeover").map((board) => ({ board, isTakeover: true })),
];

export const ownMarkIn = (scope: RepoScope, post: Marked): OwnershipMark | undefined =>
  marksIn(scope, post).find(({ board }) => board === boardIdentity(scope.context));

const ownerIn = (scope: RepoScope, posts: Marked[]): string | undefined =>
  ownerBy(posts.flatMap((post) => marksIn(scope, post)));

export const isOwn = (scope: RepoScope, posts: Marked[]): boolean =>
  ownerIn(scope, posts) === boardIdentity(scope.context);

export const isOthers = (scope: RepoScope, posts: Marked[]): boolean =>
  ![undefined, boardIdentity(scope.context)].includes(ownerIn(scope, posts));
