import fc from "fast-check";
import { expect, test } from "vitest";
import { createWorld } from "../support/world.js";

const text = fc.constantFrom("Add six.", "Drop two.", "Rename it.", "LGTM");
const by = fc.constantFrom("teammate", "maintainer", "teammate", "stranger");
const act = fc.record({
  kind: fc.constantFrom("review", "comment", "edit", "delete", "review", "reply", "dismiss", "edit"),
  state: fc.constantFrom("changes_requested", "changes_requested", "commented", "approved"),
  inline: fc.array(text, { maxLength: 2 }),
  hasBody: fc.boolean(),
  pick: fc.nat(20),
  text,
  by,
});

/** Does what can be done of `act`. A post is known by the order of its making, which two pull requests can share. */
function play(repo, number, posts, { kind, state, inline, hasBody, pick, text, by }) {
  const choose = (fits) => {
    const live = posts.filter((post) => !post.deleted && fits(post));
    return live[pick % live.length];
  };
  const add = (kind, { id, author }) => posts.push({ kind, id, author });
  if (kind === "comment") add("comment", repo.comment(by, number, text));
  if (kind === "review") {
    const comments = inline.map((body) => ({ path: "mine.txt", line: 1, body }));
    const review = repo.review(by, number, { state, comments, body: hasBody || inline.length === 0 ? text : null });
    posts.push({ kind: "review", id: review.id, author: by, dismissible: state !== "commented" });
    for (const comment of review.comments) add("inline", comment);
  }
  const fits = {
    reply: (post) => post.kind === "inline",
    edit: () => true,
    delete: (post) => post.kind !== "review",
    dismiss: (post) => post.dismissible,
  }[kind];
  const post = fits && choose(fits);
  if (!post) return;
  const noun = { comment: "Comment", inline: "InlineComment", review: "Review" }[post.kind];
  if (kind === "reply") add("inline", repo.reply(by, post.id, text));
  else repo[`${kind}${noun}`](post.author, post.id, text);
  if (kind === "delete") post.deleted = true;
  if (kind === "dismiss") post.dismissible = false;
}

test("any order and repetition of the same webhooks gives the same ledger", async () => {
  const world = await createWorld({ defaults: { reviewer: null, settle: "auto" } });
  const { repo, store } = world;
  const { webhooks } = world.github;
  world.github.rateLimit = 1_000_000;
  repo.roles.set("colleague", "write");
  const commit = repo.push("colleague", "mine", { "mine.txt": "mine\n" });

  async function ledgerAfter(history) {
    const head = `mine-${repo.pulls.length}`;
    repo.site.git.setRef(repo.id, `refs/heads/${head}`, commit);
    repo.refsMoved("colleague");
    const { number } = repo.openPull("colleague", { title: "Mine", head });
    await world.say("colleague", number, "/kanban adopt");
    const posts = [];
    await history((each) => play(repo, number, posts, each));
    await world.rest();
    const card = store.cards.byPull(repo.id, number);
    const placeOf = (key) => posts.findIndex(({ kind, id }) => key === `${kind}:${id}`);
    const standing = store.feedback.of(card.id).filter(({ state }) => state !== "withdrawn");
    const items = standing.map(({ key, body, state }) => ({ key: placeOf(key), body, state }));
    repo.closePull("colleague", number);
    await world.rest();
    return { lane: card.lane, items: items.sort((a, b) => a.key - b.key) };
  }

  let itemsCompared = 0;
  const property = fc.asyncProperty(fc.array(act, { minLength: 5, maxLength: 10 }), fc.gen(), async (acts, draw) => {
    const promptly = await ledgerAfter(async (perform) => {
      for (const each of acts) {
        perform(each);
        await world.rest();
      }
    });
    const jumbled = await ledgerAfter(async (perform) => {
      webhooks.hold();
      acts.forEach(perform);
      const once = webhooks.lose();
      const again = draw(fc.subarray, once).map((each, at) => ({ ...each, guid: each.guid + "+".repeat(at % 2) }));
      const all = [...once, ...again];
      await webhooks.send(...draw(fc.shuffledSubarray, all, { minLength: all.length }));
    });
    expect(jumbled).toEqual(promptly);
    itemsCompared += promptly.items.length;
  });
  await fc.assert(property, { seed: 20_300_101, numRuns: 20, unbiased: true, endOnFailure: true });
  expect(itemsCompared).toBeGreaterThan(20);
});
