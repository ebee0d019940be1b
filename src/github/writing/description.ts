/** A pull request's title and description. A rework may change the agent's words, and never a person's. */

import { apply } from "../../core/door/apply.js";
import { GITHUB } from "../../core/model/actors.js";
import { type Card, cardName } from "../../core/model/card.js";
import type { AgentResult, Run } from "../../core/model/runs.js";
import { pullOf } from "../../core/rules/cards/lookups.js";
import { describeVerification, verificationOf } from "../../core/rules/runs/verification.js";
import { code } from "../../core/text/markdown.js";
import { clip, oneLine, paragraphs, tidy } from "../../core/text/plain.js";
import { sanitizeCommitMessage } from "../../core/text/sanitize.js";
import { LIMITS } from "../../core/tools/limits.js";
import { unless } from "../client/errors.js";
import { digest } from "../digest.js";
import type { PullJson } from "../payloads.js";
import { isApp, type RepoScope } from "../scope.js";
import { safe } from "./wording.js";

const LONGEST_DESCRIPTION = 50_000;
const MOST_NAMES = 30;
const FOOTER = /^<sub>Card K\d+, .*<\/sub>$/m;

const titleOf = (title: string): string => clip(sanitizeCommitMessage(oneLine(title)), LIMITS.titleCharacters);

const textOf = (result: AgentResult | null): string =>
  safe(result?.pr?.body ?? result?.summary ?? "", LONGEST_DESCRIPTION);

function footerOf({ context }: RepoScope, card: Card): string {
  const steerers = context.store.feedback.steerers(card.id);
  const credits = [
    `written by an agent (${safe(code(card.author))})`,
    card.requestedBy && `asked for by ${card.requestedBy}`,
    card.schedule && `for the schedule ${safe(code(card.schedule))}`,
    steerers.length > 0 && `steered by ${steerers.slice(0, MOST_NAMES).join(" and ")}`,
  ];
  const { unpushed } = card;
  const verified = unpushed?.verified ?? (unpushed?.commit === unpushed?.onto ? verificationOf(card) : null);
  const check = verified ? ` ${safe(oneLine(describeVerification(verified)))}` : "";
  return `<sub>Card ${cardName(card)}, ${credits.filter(Boolean).join(", ")}.${check} Review it as you would a colleague's.</sub>`;
}

export function describePull(
  scope: RepoScope,
  card: Card,
  { result }: Pick<Run, "result">,
): { title: string; body: string } {
  return {
    title: titleOf(result?.pr?.title ?? "") || titleOf(card.title),
    body: paragraphs(textOf(result), card.issue !== null && `Closes #${card.issue}`, footerOf(scope, card)),
  };
}

/** Words that no run of the card wrote are a person's. */
export async function redescribePull(scope: RepoScope, card: Card, { id, result }: Run, pull: PullJson): Promise<void> {
  if (!isApp(scope, pull.user)) return;
  const results = scope.context.store.runs.of(card.id).flatMap((run) => (run.role === "author" ? [run.result] : []));
  const ownTitles = [card.title, ...results.map((each) => each?.pr?.title ?? "")].map(titleOf);
  const title = (ownTitles.includes(pull.title) && titleOf(result?.pr?.title ?? "")) || pull.title;

  const current = tidy(pull.body ?? "");
  const ending = card.issue === null ? "<sub>Card " : `Closes #${card.issue}\n`;
  const ownText = results
    .map(textOf)
    .filter((text) => (text === "" ? current.startsWith(ending) : `\n\n${current}`.includes(`\n\n${text}\n\n`)))
    .sort((a, b) => b.length - a.length)[0];
  let body = current.replace(FOOTER, () => footerOf(scope, card));
  if (result?.pr?.body && ownText === "") body = paragraphs(textOf(result), body);
  else if (result?.pr?.body && ownText)
    body = `\n\n${body}`.replace(`\n\n${ownText}\n\n`, () => `\n\n${textOf(result)}\n\n`).trim();

  const changes = { ...(title !== pull.title && { title }), ...(body !== current && { body }) };
  // A description that cannot be saved is no reason to hold back the work.
  if (Object.keys(changes).length === 0) return;
  if ((await unless([422], scope.api.send("PATCH", `${scope.root}/pulls/${pull.number}`, changes))) === null) return;
  const isReworded = title !== pull.title || body.replace(FOOTER, "") !== current.replace(FOOTER, "");
  // Words that were not trusted do not become so by the App's edit around them.
  const wasTrusted = current === pullOf(scope.context, card)?.description;
  const text = wasTrusted ? body : isReworded && result?.pr?.body ? textOf(result) : undefined;
  const runId = isReworded ? id : undefined;
  apply(scope.context, GITHUB, card.id, { name: "description_read", text, version: digest(body), runId });
}
