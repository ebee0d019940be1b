/** When each promise is judged. `Record` and `Agents` check what must hold at the start of a run and at a push. */

import { commandsAreAnswered } from "./checks/commands.js";
import { nothingDoubled } from "./checks/doubles.js";
import { factsAreTrue } from "./checks/facts.js";
import { nothingLost } from "./checks/feedback.js";
import { postsByApp } from "./checks/github.js";
import { jobsAreDone } from "./checks/jobs.js";
import { countChildren, parentsAreHeeded } from "./checks/parents.js";
import { givesItsReason, nothingStuckInSilence } from "./checks/silence.js";
import { onlyWritersSteer } from "./checks/steering.js";
import { turnIsTrue, verdictsAreTrue } from "./checks/verdicts.js";
import { BOT } from "./record.js";

const AT_REST = [
  nothingLost,
  nothingDoubled,
  commandsAreAnswered,
  nothingStuckInSilence,
  onlyWritersSteer,
  verdictsAreTrue,
  factsAreTrue,
  jobsAreDone,
  countChildren,
];

/** After each commit that changes the card. */
export function checkChange(world, card) {
  givesItsReason(world, card);
  parentsAreHeeded(world);
  turnIsTrue(world, card);
}

export function checkAtRest({ record, repo, git, watcher }) {
  const said = postsByApp(repo);
  const end = { record, repo, git, watcher, cards: watcher.readAll(), said };
  for (const check of AT_REST) check(end);
  record.count("GitHub: pull requests opened by the App", repo.pulls.filter(({ author }) => author === BOT).length);
  record.count("GitHub: posts by the App", said.length);
}
