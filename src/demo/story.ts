/** What the people in the demo do, and what must follow from it. */

import { cardName } from "../core/model/card.js";
import { LESSONS_FILE } from "../core/rules/repos/lessons.js";
import { plural, shortSha } from "../core/text/plain.js";
import type { CardView } from "../core/views/cards.js";
import { withoutMarkers } from "../github/writing/markers.js";
import { MAINTAINER, SLUG_FILE, SLUG_TITLE } from "./project.js";
import type { Screen } from "./screen.js";
import type { Stage } from "./stage.js";
import type { Witness } from "./witness.js";

interface Scene extends Stage {
  screen: Screen;
  witness: Witness;
}

const REVIEW_PASSED = ["accepted", "status_changed"] as const;
const MISTYPED_SKILL = "house-stlye";

function callApi({ server, token }: Scene, path: string, body: object): Promise<Response> {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  return fetch(`${server.url}/api/v1${path}`, { method: "POST", headers, body: JSON.stringify(body) });
}

function readFile({ repo }: Scene, branch: string, path = SLUG_FILE): string {
  const file = repo.site.git.readFile(repo.id, repo.resolve(branch), path);
  if (!file) throw new Error(`${branch} has no ${path}.`);
  return file.toString();
}

async function labelIssue({ screen, witness, repo, config }: Scene): Promise<number> {
  screen.heading("1. A label starts the work");
  const { label } = config.defaults;
  const title = SLUG_TITLE;
  const issue = repo.openIssue(MAINTAINER, { title, body: `Add \`slugify(title)\` in ${SLUG_FILE}.` });
  repo.label(MAINTAINER, issue.number, label);
  screen.line({ who: MAINTAINER, text: `labels issue #${issue.number} "${label}": ${title}` });
  const { pull_request } = await witness.follows("created", "pr_linked", "status_changed");
  if (!pull_request) throw new Error("The card has no pull request.");
  return pull_request.number;
}

function bounceInReview({ screen, witness }: Scene): Promise<CardView> {
  screen.heading("2. A second agent reviews it, and sends it back");
  return witness.follows("review_bounced", "head_changed", ...REVIEW_PASSED);
}

async function moveByHand(scene: Scene, card: CardView): Promise<void> {
  scene.screen.heading("3. Dragging the card back does not redo the work");
  scene.screen.line({ who: MAINTAINER, text: `moves ${cardName(card)} to ready through the API, with no feedback` });
  const response = await callApi(scene, `/cards/${card.id}/move`, { lane: "ready" });
  if (!response.ok) throw new Error(`The move was refused: ${await response.text()}`);
  const { hold } = await scene.witness.follows("respawn_guarded");
  if (hold?.reason !== "active_pr") throw new Error("The card is not held by active_pr.");
}

function comment({ screen, witness, repo }: Scene, pull: number): Promise<CardView> {
  screen.heading("4. A plain comment reaches the same author, on the same branch");
  const { body } = repo.comment(MAINTAINER, pull, 'Accents get lost: "Café" should give "cafe".');
  screen.line({ who: MAINTAINER, text: `comments on #${pull}: ${body}` });
  return witness.follows("assigned", "head_changed", ...REVIEW_PASSED);
}

async function commentInline(scene: Scene, pull: number): Promise<void> {
  const { screen, witness, repo } = scene;
  screen.heading("5. An inline comment is answered in its thread");
  const lines = readFile(scene, repo.pull(pull).head).split("\n");
  const line = lines.findIndex((text) => text.includes("[^a-z0-9]")) + 1;
  const body = `An apostrophe splits a word: "What's new" gives "what-s-new".`;
  const review = repo.review(MAINTAINER, pull, { state: "commented", comments: [{ path: SLUG_FILE, line, body }] });
  screen.line({ who: MAINTAINER, text: `comments on ${SLUG_FILE}:${line}` });
  await witness.follows("assigned", "head_changed", ...REVIEW_PASSED);

  const opener = await witness.sees("the thread to be resolved", () =>
    review.comments.find(({ id }) => repo.resolvedThreads.has(id)),
  );
  const replies = await witness.sees("an answer in the thread", () => {
    const found = repo.inlineComments.filter(({ inReplyTo }) => inReplyTo === opener.id);
    return found.length > 0 && found;
  });
  screen.note("\n  The thread, read back from GitHub, where it is resolved:");
  const width = Math.max(...[opener, ...replies].map(({ author }) => author.length));
  for (const { author, body: said } of [opener, ...replies]) {
    screen.quote(`${author.padEnd(width)}  ${withoutMarkers(said).replace(/\s+/g, " ")}`);
  }
}

async function readStatus({ screen, witness, repo }: Scene, pull: number): Promise<void> {
  screen.heading("6. The status comment says what the board has checked itself");
  const head = shortSha(repo.pull(pull).headSha);
  const { body } = await witness.sees("the status of the last commit", () =>
    repo.comments.find((each) => each.number === pull && each.body.includes("Merge it") && each.body.includes(head)),
  );
  const [lines = ""] = body.split("<details>");
  screen.quote(lines);
  screen.note("\n  Folded under that are how the proof fails without the change, and the author's notes.");
}

async function merge(scene: Scene, pull: number): Promise<CardView> {
  const { screen, witness, repo } = scene;
  screen.heading("7. A merge finishes the card");
  repo.merge(MAINTAINER, pull);
  screen.line({ who: MAINTAINER, text: `merges #${pull}` });
  const card = await witness.follows("pr_merged", "status_changed");
  screen.note(`\n  ${SLUG_FILE} on ${repo.defaultBranch}:`);
  screen.quote(readFile(scene, repo.defaultBranch));
  return card;
}

async function learn(scene: Scene): Promise<void> {
  const { screen, witness, repo, server, config } = scene;
  screen.heading("8. A correction is made once");
  const pull = await witness.sees("the proposed lesson", () => repo.pulls.find(({ state }) => state === "open"));
  screen.line({
    who: "board",
    text: `has opened #${pull.number} with the author's lesson from the comment on accents`,
  });
  screen.note(`\n  ${LESSONS_FILE} in #${pull.number}:`);
  screen.quote(readFile(scene, pull.head, LESSONS_FILE));
  screen.note("");
  repo.merge(MAINTAINER, pull.number);
  screen.line({ who: MAINTAINER, text: `merges #${pull.number}` });
  const { number, title } = repo.openIssue(MAINTAINER, { title: "Sort posts by title" });
  repo.label(MAINTAINER, number, config.defaults.label);
  screen.line({ who: MAINTAINER, text: `labels issue #${number}: ${title}` });
  const told = await witness.sees("the lesson in the next card's prompt", () => {
    const next = server.board.listCards().cards.find(({ issue }) => issue === number);
    return (next && server.board.getCard(next.id).runs[0]?.summary) ?? false;
  });
  screen.note("\n  From the prompt of that card's author:");
  screen.quote(told.trim());
}

async function mistypeSkill(scene: Scene): Promise<void> {
  const { screen, repo } = scene;
  screen.heading("9. A card that could not run is refused at once");
  screen.line({ who: MAINTAINER, text: `asks the API for a card with the skill "${MISTYPED_SKILL}"` });
  const task = { title: "Add an RSS feed", repo: repo.fullName, skills: [MISTYPED_SKILL] };
  const response = await callApi(scene, "/cards", task);
  const { detail = "" } = (await response.json()) as { detail?: string };
  if (response.status !== 409 || !detail.includes(MISTYPED_SKILL)) {
    throw new Error(`The mistyped skill was answered with ${response.status}. ${detail}`);
  }
  screen.line({ who: "board", text: `answers ${response.status}: ${detail}` });
}

function sumUp({ screen, repo }: Scene, card: CardView): void {
  const answered = card.feedback.filter(({ answer }) => answer !== null).length;
  const counts = [
    plural(repo.pulls.filter(({ head }) => head === card.branch).length, "pull request"),
    plural(card.runs.length, "agent run"),
    `${answered} of ${plural(card.feedback.length, "feedback item")} answered`,
  ];
  screen.heading(`${cardName(card)} is ${card.lane}: ${counts.join(", ")}.`);
}

export async function tellStory(scene: Scene): Promise<void> {
  const pull = await labelIssue(scene);
  await moveByHand(scene, await bounceInReview(scene));
  await comment(scene, pull);
  await commentInline(scene, pull);
  await readStatus(scene, pull);
  const card = await merge(scene, pull);
  await learn(scene);
  await mistypeSkill(scene);
  sumUp(scene, card);
}
