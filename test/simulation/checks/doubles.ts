/** Promise 2: no work is doubled. */

import { BOT } from "../record.js";
import { isStatus, issueOf } from "./github.js";
import { pullsOf } from "./timeline.js";

const repeatsIn = (values) => new Set(values.filter((value, at) => values.indexOf(value) !== at));

/** The board does not close what a person has reopened. The card keeps one pull request, and the App says which. */
function keepsOnePull({ record, repo, cards, said, timeline }, card) {
  const kept = card.pull_request && repo.pull(card.pull_request.number);
  const isAnothers = ({ number }) => cards.some((other) => other !== card && other.pull_request?.number === number);
  const isItsOwn = ({ author, state, body }) =>
    author === BOT && state === "open" && /Card K(\d+)/.exec(body)[1] === `${card.id}`;
  const own = repo.pulls.filter((pull) => isItsOwn(pull) && !isAnothers(pull));
  const hasMovedOn = kept?.state === "open" && timeline.endingsOf(card).length === 0;
  if (own.length < 2 && !hasMovedOn) return;
  for (const { number } of own.filter((pull) => pull !== kept)) {
    const named = said.flatMap(
      (post) => (post.number === number && /has moved on to #(\d+)/.exec(post.body)?.[1]) || [],
    );
    const says = `#${number} is open beside #${kept?.number} of K${card.id}`;
    record.count("former pull requests that were reopened");
    if (timeline.events([number], "reopened").length === 0) record.broken(2, `${says}, and nobody has reopened it.`);
    else if (named.length === 0)
      record.broken(3, `${says}, and the App does not say there that the card has moved on.`);
    else if (repeatsIn(named).size > 0) record.broken(2, `${says}, and the App says so twice.`);
    else if (!named.every((other) => pullsOf(card).includes(Number(other))))
      record.broken(6, `${says}, and the App names #${named}.`);
  }
}

export function nothingDoubled(end) {
  const { record, cards, watcher, said } = end;
  // A revision of a plan is for each of its steps.
  const asGivenTo = (id, tag) => {
    const { step_of: plan } = watcher.card(id);
    const isOfPlan =
      plan &&
      end.posts.some(
        (post) => post.number === issueOf(end, { id: plan }) && post.versions.some((each) => each.tag === tag),
      );
    return isOfPlan ? `${tag} of K${id}` : tag;
  };
  const succeeded = record.runs.filter(({ id, card }) =>
    cards.find((each) => each.id === card)?.runs.some((run) => run.id === id && run.state === "succeeded"),
  );
  for (const tag of repeatsIn(
    succeeded.flatMap(({ card, dealtWith }) => dealtWith.map((tag) => asGivenTo(card, tag))),
  )) {
    record.broken(1, `${tag} was dealt with by two successful runs.`);
  }
  const signs = said.flatMap((post) =>
    isStatus(post)
      ? [`the status of #${post.number}`]
      : [
          ...(post.body.match(/<!-- kanbounce:\S+ -->$/) ?? []).map((marker) => `${marker} on #${post.number}`),
          ...(post.body.match(/\[(?:answer|reply) [^\]]+\]/g) ?? []),
          ...(/^(@\S+ )?\*\*A question/.test(post.body) ? (post.body.match(/\[question \d+\]/g) ?? []) : []),
        ],
  );
  for (const sign of repeatsIn(signs)) record.broken(2, `${sign} was posted twice.`);
  for (const card of cards) keepsOnePull(end, card);
  const notes = cards.flatMap((card) =>
    card.comments.filter(({ body }) => /^w\d+x$/.test(body)).map(({ body }) => `${body} on K${card.id}`),
  );
  for (const note of repeatsIn(notes)) record.broken(2, `The note ${note} was taken twice.`);
}
