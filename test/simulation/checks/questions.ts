/** A writer's question is answered once, or is told why not (promises 1 to 4). `Record` checks what an answerer is given. */

import { tagsIn, WRITERS } from "../record.js";
import { isFinished } from "../watcher.js";

const repliesTo = (said, { id, number }, kind) =>
  said.filter((post) => post.number === number && post.body.endsWith(`<!-- kanbounce:${kind}:comment:${id} -->`));

function hasOneReply({ record, said, timeline }, question) {
  const { tag, by } = question;
  const [answers, refusals] = ["answer", "unanswered"].map((kind) => repliesTo(said, question, kind));
  const { length } = [...answers, ...refusals];
  if (!WRITERS.includes(by) && length > 0) record.broken(4, `${by} asked ${tag}, and got a reply.`);
  if (length > 1) record.broken(2, `The question ${tag} has ${length} replies.`);
  if (length === 0 && WRITERS.includes(by) && timeline.isAudible(question))
    record.broken(1, `The question ${tag} has no reply.`);
  if (answers.some(({ body }) => !body.includes(` on ${tag}]`))) record.broken(6, `${tag} got another's answer.`);
  record.count("questions: answered", answers.length);
  record.count("questions: told why not", refusals.length);
}

export function questionsAreAnswered(end) {
  const { record, repo, watcher, said, posts, cards } = end;
  for (const question of end.questions) hasOneReply(end, question);
  for (const card of watcher.readAll(watcher.questions).filter((each) => each.repo === repo.fullName)) {
    if (!isFinished(card)) record.broken(3, `The question card K${card.id} rests in ${card.lane}.`);
    for (const tag of record.foreignTags(JSON.stringify(card), record.askedAbout))
      record.broken(4, `${tag} is stored on K${card.id}.`);
  }
  for (const post of posts.filter(({ calls }) => calls)) {
    if (repliesTo(said, post, "answer").length === 0) continue;
    record.count("questions: mentions answered");
    if (!WRITERS.includes(post.by)) record.broken(4, `The mention by ${post.by} got an answer.`);
    const isFeedback = cards.some(({ feedback }) => feedback.some(({ body }) => tagsIn(body).includes(post.tag)));
    if (isFeedback) record.count("questions: mentions that turned out to be feedback too");
  }
}
