/** Fills the board with a few days of work. Each card goes through the real server; only the waits are skipped. */

import type { Lane } from "../../core/model/card.js";
import { HOUR_MS } from "../../core/tools/clock.js";
import type { CardView } from "../../core/views/cards.js";
import type { StandInRepository } from "../../fake-github/index.js";
import { MAINTAINER } from "../project.js";
import type { Stage } from "../stage.js";
import type { Witness } from "../witness.js";
import { type Chore, DAYS } from "./chores.js";
import { PLAN_TITLE } from "./plan.js";
import type { WoundClock } from "./wound-clock.js";

const TEAMMATE = "teammate";
/** The hours of a day: until the maintainer comments, until the merge, and overnight. */
const WAITS = { comment: 3, merge: 2, night: 19 };

/** One call sets off the next, through a webhook. */
const CALM_LOOKS = 5;

export const HISTORY_MS = (DAYS.length * 24 + WAITS.night) * HOUR_MS;

interface Scene extends Stage {
  witness: Witness;
  clock: WoundClock;
}

interface Started {
  chore: Chore;
  repo: StandInRepository;
  id: number;
  pull: number;
}

function reaches(
  { server, witness }: Scene,
  id: number,
  lane: Lane,
  also = (_: CardView): boolean => true,
): Promise<CardView> {
  return witness.sees(`K${id} to reach ${lane}`, () => {
    const card = server.board.getCard(id);
    return card.lane === lane && also(card) && card;
  });
}

async function start(scene: Scene, repo: StandInRepository, chore: Chore): Promise<Started> {
  const { title, file, question } = chore;
  const { number } = repo.openIssue(MAINTAINER, { title, body: `The function belongs in \`${file}\`.` });
  repo.label(MAINTAINER, number, scene.config.defaults.label);
  const { id } = await scene.witness.sees(`a card for "${title}"`, () =>
    scene.server.board.listCards({ repo: repo.fullName }).cards.find((card) => card.title === title),
  );
  const { pull_request } = await reaches(scene, id, question ? "blocked" : "acceptance");
  return { chore, repo, id, pull: pull_request?.number ?? number };
}

async function wish(scene: Scene, { chore, repo, id, pull }: Started): Promise<void> {
  const says = chore.wish?.says;
  if (!says) return;
  repo.comment(MAINTAINER, pull, says);
  await reaches(scene, id, "acceptance", ({ feedback }) =>
    feedback.some(({ body, answer }) => body === says && answer),
  );
}

async function decide(scene: Scene, { chore, repo, id, pull }: Started): Promise<void> {
  if (chore.fate === "merged") {
    repo.merge(MAINTAINER, pull);
    await reaches(scene, id, "done");
  } else if (chore.fate === "closed") {
    repo.closePull(MAINTAINER, pull);
    await reaches(scene, id, "triage");
  } else if (chore.fate === "dragged back") scene.server.board.moveCard(id, "ready");
}

async function planAhead(scene: Scene): Promise<void> {
  const { server, repo, clock } = scene;
  const { board } = server;
  const add = (title: string, more: object): number => board.createTask({ title, repo: repo.fullName, ...more }).id;
  repo.roles.set(TEAMMATE, "write");
  const reviewed = add("Write the style guide for posts", { reviewer: `@${TEAMMATE}` });
  add("Check old posts against the style guide", { parents: [reviewed] });
  const later = add("Update the year in the footer", { paused: true });
  board.scheduleTask(later, new Date(clock.now() + 7 * 24 * HOUR_MS));
  board.resumeTask(later);
  await reaches(scene, reviewed, "review");
}

/** Leaves every step that can start in acceptance, one of them on another's branch. */
async function startPlan(scene: Scene): Promise<void> {
  const { server, repo, witness } = scene;
  const { number } = repo.openIssue(MAINTAINER, { title: PLAN_TITLE, body: "Readers want to subscribe." });
  repo.comment(MAINTAINER, number, "/kanban plan");
  const { id } = await witness.sees("a card for the plan", () =>
    server.board.listCards().cards.find(({ kind }) => kind === "plan"),
  );
  await reaches(scene, id, "acceptance");
  repo.comment(MAINTAINER, number, "/kanban accept");
  const { plan } = await reaches(scene, id, "todo");
  for (const { card, after } of plan?.steps ?? []) {
    if (card !== null && after.length < 2) await reaches(scene, card, "acceptance");
  }
}

/** The App's token would expire under any call that is on its way, so time passes only once the App has rested a moment. */
async function skip({ server, witness, clock }: Scene, ms: number): Promise<void> {
  let calmLooks = 0;
  await witness.sees("the App to rest", () => {
    calmLooks = server.isBusy() ? 0 : calmLooks + 1;
    return calmLooks >= CALM_LOOKS;
  });
  clock.wind(ms);
}

export async function makeHistory(scene: Scene): Promise<void> {
  const { github } = scene;
  const docs = github.createRepository("acme/docs", { roles: { [MAINTAINER]: "maintain" }, installed: false });
  github.addToInstallation(MAINTAINER, docs);
  for (const chores of DAYS) {
    await skip(scene, WAITS.night * HOUR_MS);
    const started = await Promise.all(chores.map((chore) => start(scene, chore.onDocsSite ? docs : scene.repo, chore)));
    await skip(scene, WAITS.comment * HOUR_MS);
    await Promise.all(started.map((each) => wish(scene, each)));
    await skip(scene, WAITS.merge * HOUR_MS);
    await Promise.all(started.map((each) => decide(scene, each)));
  }
  // In an hour of its own, since the App makes only so many writes a minute.
  await skip(scene, HOUR_MS);
  await startPlan(scene);
  await skip(scene, HISTORY_MS);
  await planAhead(scene);
}
