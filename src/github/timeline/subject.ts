/** Reads the issue or pull request that a question is about. */

import type { SubjectFacts } from "../../core/intake/asks.js";
import type { Conversation } from "../../core/model/facts.js";
import { unlessGone } from "../client/errors.js";
import type { PullJson } from "../payloads.js";
import { isWriterOrApp } from "../reading/access.js";
import { factsOf } from "../reading/pulls.js";
import { readSettings } from "../reading/settings.js";
import type { RepoScope } from "../scope.js";
import { isOthers } from "../writing/claims.js";
import { notesIn } from "../writing/markers.js";
import { lastEditSince, readIssue } from "./issues.js";
import { lastChangeOf } from "./opening.js";
import { type GitHubPost, listPosts } from "./posts.js";

/** Null if it is gone. */
export async function readSubject(
  given: RepoScope,
  where: Conversation,
  since: number,
  listed?: GitHubPost[],
): Promise<SubjectFacts | null> {
  const scope = await readSettings(given);
  const { number, isPull } = where;
  const pull = isPull ? await unlessGone(scope.api.get<PullJson>(`${scope.root}/pulls/${number}`)) : null;
  const json = isPull ? pull : await readIssue(scope, number);
  if (!json) return null;
  const ownWords = await isWriterOrApp(scope, json.user);
  const posts = listed ?? (await listPosts(scope, where));
  return {
    title: json.title,
    body: json.body ?? "",
    ownWords,
    exposedAt: ownWords ? null : pull ? lastChangeOf(pull) : await lastEditSince(scope, json, since),
    pull: pull && factsOf(scope, pull),
    answered: posts.flatMap((post) => notesIn(scope, post, "answer")),
    isOthers: isOthers(scope, [json, ...posts]),
  };
}
