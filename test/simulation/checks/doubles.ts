/** Promise 2: no work is doubled. */

import { BOT } from "../record.js";
import { isStatus } from "./github.js";

const repeatsIn = (values) => new Set(values.filter((value, at) => values.indexOf(value) !== at));

export function nothingDoubled({ record, cards, repo, said }) {
  const runs = cards.flatMap((card) => card.runs);
  const succeeded = record.runs.filter(({ id }) => runs.find((run) => run.id === id).state === "succeeded");
  for (const tag of repeatsIn(succeeded.flatMap(({ dealtWith }) => dealtWith))) {
    record.broken(1, `${tag} was dealt with by two successful runs.`);
  }
  const signs = said.flatMap((post) =>
    isStatus(post)
      ? [`the status of #${post.number}`]
      : [
          ...(post.body.match(/<!-- kanbounce:\S+ -->$|\[answer [^\]]+\]/g) ?? []),
          // A comment that answers a finding quotes it.
          ...(repo.comments.includes(post) ? [] : (post.body.match(/^\[finding \d+\]/gm) ?? [])),
          ...(/^(@\S+ )?\*\*A question/.test(post.body) ? (post.body.match(/\[question \d+\]/g) ?? []) : []),
        ],
  );
  for (const sign of repeatsIn(signs)) record.broken(2, `${sign} was posted twice.`);
  const own = repo.pulls.filter(({ author, state }) => author === BOT && state === "open");
  for (const name of repeatsIn(own.map(({ body }) => /Card (K\d+)/.exec(body)[1]))) {
    record.broken(2, `The App has two pull requests open for ${name}.`);
  }
  const notes = cards.flatMap((card) =>
    card.comments.filter(({ body }) => /^w\d+x$/.test(body)).map(({ body }) => `${body} on K${card.id}`),
  );
  for (const note of repeatsIn(notes)) record.broken(2, `The note ${note} was taken twice.`);
}
