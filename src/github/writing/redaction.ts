/** Takes a deleted post's words out of the App's replies. */

import type { Write } from "../../core/model/outbox.js";
import { wholeSecond } from "../../core/model/timeline.js";
import { clip } from "../../core/text/plain.js";
import { DELETED, withoutQuotes } from "../../core/text/quotes.js";
import { LIMITS } from "../../core/tools/limits.js";
import { unlessGone } from "../client/errors.js";
import type { CommentJson, PullJson } from "../payloads.js";
import { isApp, type RepoScope } from "../scope.js";
import { splitAtMarkers } from "./markers.js";
import { listComments } from "./repeats.js";
import { asSoleEditor } from "./status.js";
import { safe } from "./wording.js";

type Redaction = Write & { kind: "redact" };

/** The line by which `describeItem` names a post: its link, and an excerpt as code. */
function withoutExcerpt(line: string, url: string): string {
  const link = `](${url}): `;
  const at = line.indexOf(link);
  return at < 0 || !/^[>-] \[[^\]]*$/.test(line.slice(0, at)) ? line : line.slice(0, at + link.length) + DELETED;
}

function redacted(body: string, { url, quotes }: Redaction): string {
  const [text, markers] = splitAtMarkers(body);
  const lines = text.split("\n").map((line) => withoutExcerpt(line, url));
  // Quoted words were made safe to post, and may have changed by that.
  return (
    withoutQuotes(lines.join("\n"), [...new Set(quotes.flatMap((quote) => [quote, safe(quote) || quote]))]) + markers
  );
}

/** An agent's words become the title and the description of the pull request that the App opens. */
async function redactDescription(scope: RepoScope, redaction: Redaction): Promise<void> {
  const path = `${scope.root}/pulls/${redaction.number}`;
  const { user, title, body } = await scope.api.get<PullJson>(path);
  const [titleLeft, bodyLeft] = [redacted(title, redaction), body && redacted(body, redaction)];
  const changes = {
    ...(titleLeft !== title && { title: clip(titleLeft, LIMITS.titleCharacters) }),
    ...(bodyLeft !== body && { body: bodyLeft }),
  };
  if (isApp(scope, user) && Object.keys(changes).length > 0) await scope.api.send("PATCH", path, changes);
}

export async function redact(scope: RepoScope, redaction: Redaction): Promise<void> {
  const { api, root } = scope;
  const { number, isPull, since } = redaction;
  if (isPull) await redactDescription(scope, redaction);
  const lists = {
    "issues/comments": await listComments(scope, number, { begun: true }),
    "pulls/comments": isPull ? await api.list<CommentJson>(`${root}/pulls/${number}/comments`) : [],
  };
  for (const [kind, listed] of Object.entries(lists)) {
    // A status too, since one that an earlier release left on a former pull request is never worded anew.
    for (const { id, body, updated_at } of listed.filter((post) => isApp(scope, post.user))) {
      if (Date.parse(updated_at) < wholeSecond(since) || redacted(body ?? "", redaction) === body) continue;
      await asSoleEditor(scope, number, async () => {
        // The list may have words from before another edit.
        const current = (await unlessGone(api.get<CommentJson>(`${root}/${kind}/${id}`)))?.body;
        const left = current && redacted(current, redaction);
        if (left !== current) await unlessGone(api.send("PATCH", `${root}/${kind}/${id}`, { body: left }));
      });
    }
  }
}
