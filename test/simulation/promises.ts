/** When each promise is judged. `Record` and `Agents` check what must hold at the start of a run and at a push. */

import { commandsAreAnswered } from "./checks/commands.js";
import { nothingDoubled } from "./checks/doubles.js";
import { factsAreTrue, statsAddUp } from "./checks/facts.js";
import { nothingLost } from "./checks/feedback.js";
import { findingsAreKept, findingsEndForCause } from "./checks/findings.js";
import { postsByApp } from "./checks/github.js";
import { jobsAreDone } from "./checks/jobs.js";
import { lastWordStands, onlyLaterWordsFree } from "./checks/last-word.js";
import { livesAreAsAsked, livesByWritersWords } from "./checks/lives.js";
import { countChildren, parentsAreHeeded } from "./checks/parents.js";
import { questionsAreAnswered } from "./checks/questions.js";
import { givesItsReason, nothingStuckInSilence } from "./checks/silence.js";
import { onlyWritersSteer } from "./checks/steering.js";
import { Timeline } from "./checks/timeline.js";
import { turnIsTrue, verdictsAreTrue } from "./checks/verdicts.js";
import { BOT } from "./record.js";

const AT_REST = [
  nothingLost,
  nothingDoubled,
  findingsAreKept,
  commandsAreAnswered,
  questionsAreAnswered,
  nothingStuckInSilence,
  onlyWritersSteer,
  verdictsAreTrue,
  factsAreTrue,
  jobsAreDone,
  lastWordStands,
  livesAreAsAsked,
  countChildren,
];

/** After each commit that changes the card. */
export function checkChange(project, card) {
  givesItsReason(project, card);
  parentsAreHeeded(project);
  turnIsTrue(project, card);
  findingsEndForCause(project, card);
  onlyLaterWordsFree(project, card);
  livesByWritersWords(project, card);
}

export function checkAtRest({ record, watcher, projects }) {
  const all = watcher.readAll();
  statsAddUp({ record, watcher, cards: [...all, ...watcher.readAll(watcher.questions)] });
  for (const project of projects) {
    const { repo } = project;
    const end = { ...project, cards: all.filter((card) => card.repo === repo.fullName), said: postsByApp(project) };
    end.timeline = new Timeline(end);
    for (const check of AT_REST) check(end);
    record.count("GitHub: pull requests opened by the App", repo.pulls.filter(({ author }) => author === BOT).length);
    record.count("GitHub: posts by the App", end.said.length);
  }
  const places = all.flatMap(({ repo, pull_request: pull }) => (pull ? { repo, number: pull.number } : []));
  if (places.some((one) => places.some(({ repo, number }) => number === one.number && repo !== one.repo)))
    record.count("stories with one pull request's number in two repositories");
}
