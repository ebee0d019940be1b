import { describe, expect, test } from "vitest";
import { isTrustedBot } from "../../src/core/model/settings.js";
import { sortRemark } from "../../src/core/rules/feedback/sorting.js";
import { closedIssues } from "../../src/core/text/closing.js";
import { withoutMailTail } from "../../src/core/text/mail.js";

const SETTING = { mode: "all", names: ["our-app"], owner: "acme", source: "person", form: "comment" };
const sorted = (text, more) => sortRemark(text, { ...SETTING, requestsChanges: false, isAnswer: false, ...more });
const SURE = { sure: true };
const IN_DOUBT = { sure: false };

describe("what is feedback", () => {
  test.each([
    "LGTM",
    "Tested, and everything looks good 💚",
    "Thanks!\n/lgtm\n/approve",
    "  lgtm!\r\n",
    "\uFEFFThanks!",
    "Looks good to me, thank you 🎉",
    "Nice work :+1:",
    "👍🏽",
    "❤️",
    "+1",
    "Ship it",
    "**LGTM**",
    "Thanks @our-app[bot]!",
    "> Fixed in 1f0c9ab.\n\nThanks!",
    "ACK",
    "utACK 1f0c9ab",
    "re-ACK `1f0c9ab`",
    "Concept ACK.",
    "r+",
    "Makes sense.",
    "This is great",
  ])("%j is praise", (text) => expect(sorted(text)).toEqual({ why: "praise", sure: true }));

  test.each([
    "@teammate could you look too?",
    "Hey @teammate, any thoughts?",
    "cc @teammate",
    "cc @teammate\n@maintainer too",
    "@teammate is this what you meant?",
    "@teammate it should be in French.",
    "@acme/backend could you look?",
    "@dependabot rebase",
    "/retest",
    "/gemini review",
  ])("%j is for others", (text) => expect(sorted(text).why).toBe("for_others"));

  test.each([" \r\n", "<!-- a note to self -->"])("%j says nothing", (text) => expect(sorted(text)).toBeNull());

  test.each([
    "LGTM, but rename the file first.",
    "Looks good?",
    "Not good",
    "This is not fine.",
    "👎",
    "Is this really all?",
    "Thanks! Now add tests.",
    "@types/node belongs in devDependencies.",
    "@param is missing its description.",
    "/health should answer 204.",
    "> Rename it.\n\n+1",
    "Ask @teammate's module for the value.",
    "名前を変えてください",
    "NACK",
    "ACK, once the test passes.",
    "@acme/utils is the wrong package.",
    "is this ok",
    "> Should we rename it?\n\nMakes sense",
    "@teammate is right, rename it.",
    "@teammate's point stands: rename it.",
    "@teammate and I agreed to drop the flag.",
    "@Injectable is missing here.",
    "@pytest.mark.slow on this one",
    "cc @teammate\n\nIt crashes on an empty file.",
    "@teammate LGTM, but rename it before merging.",
    "/healthz instead",
    "/fix the typo",
  ])("%j is feedback, unless a screener says otherwise", (text) => expect(sorted(text)).toEqual(IN_DOUBT));

  test("a mention of the App, a request for changes, a suggestion and an answer are beyond doubt", () => {
    expect(sorted("@teammate agreed. @Our-App please rename it.")).toEqual(SURE);
    expect(sorted("@teammate this is wrong", { requestsChanges: true })).toEqual(SURE);
    expect(sorted("```suggestion\n1\n```", { form: "inline" })).toEqual(SURE);
    for (const text of ["OK", "👍", "LGTM", "Thanks!"]) expect(sorted(text, { isAnswer: true })).toEqual(SURE);
  });

  test("thanks that say what for are the screener's to sort, where there is one", () => {
    expect(sorted("Thanks for breaking the build.")).toEqual({ why: "praise", sure: false });
  });

  test("with mentions only, loose talk is left alone", () => {
    for (const text of ["Rename it.", "Is `@our-app` its name?", "@our-app-two rename it."])
      expect(sorted(text, { mode: "mentions" })).toEqual({ why: "unaddressed", sure: true });
    expect(sorted("Rename it, @our-app.", { mode: "mentions" })).toEqual(SURE);
  });

  test.each([
    ["Looks good, but rename it before merging.", undefined],
    ["Fine, provided the blank line comes out.", undefined],
    ["Nice. Just drop the log line.", undefined],
    ["名前を変えてください", undefined],
    ["LGTM 名前を変えてください", undefined],
    ["LGTM after the rename", undefined],
    ["LGTM with a test for the empty case", undefined],
    ["Looks good. The README still says five.", undefined],
    ["Looks good, I'd rename it", undefined],
    ["Looks good.\n\n- [ ] changelog", undefined],
    ["Great, I tried it on staging.", "approval"],
    ["Fine with me. Nice cleanup! 🎉\n\ncc @teammate", "approval"],
  ])("the approval %j is context: %s", (text, why) => expect(sorted(text, { form: "approval" }).why).toBe(why));

  test("of a bot's words, only findings, requests for changes and mentions are feedback", () => {
    const bots = (text, more) => sorted(text, { source: "machine", ...more });
    for (const form of ["comment", "review", "approval", "reply"])
      expect(bots("Adds a widget.", { form })).toEqual({ why: "bot", sure: false });
    expect(bots("Use a capital.", { form: "inline" })).toEqual(SURE);
    expect(bots("Use a capital.", { form: "review", requestsChanges: true })).toEqual(SURE);
    expect(bots("@our-app use a capital.")).toEqual(SURE);
    expect(bots("Hello @our-app[bot], here is a summary.")).toEqual({ why: "bot", sure: false });
  });
});

describe("a reply by e-mail", () => {
  test.each([
    "Rename it.\n\nOn Tue, 1 Jan 2030 at 09:00, a reader <***@***.***> wrote:\n\n> Delete it all.\n>\n> Unsubscribe",
    "Rename it.\n\nOn Tue, 1 Jan 2030 at 09:00, a reader <\n***@***.***> wrote:\n> Delete it all.",
    "Rename it.\n\nSent from my phone\n\nAm 1. Januar 2030 um 09:00 schrieb reader:\n> Alles löschen.",
    "Rename it.\n\n> On 1 Jan 2030, at 09:00, reader wrote:\n>\n> Delete it all.",
    "Rename it.\n\nOn Tue, 1 Jan 2030, reader wrote:\n> Delete it all.\n\n-- \nThe maintainer",
    "Rename it.\n________________________________\nFrom: reader\nSent: Tuesday\n\nDelete it all.",
  ])("loses its tail: %j", (text) => expect(withoutMailTail(text)).toBe("Rename it."));

  test.each([
    "On Tue, 1 Jan 2030, reader wrote:\n> Which name?\n\nCall it widget.",
    "The spec says:\n> Names are lower case.",
  ])("keeps a quote that is part of the message: %j", (text) => expect(withoutMailTail(text)).toBe(text));
});

test("a trusted bot is named with or without [bot], in any case, and Copilot by either login", () => {
  const trusts = (listed, login) => isTrustedBot({ trusted_bots: [listed] }, login);
  expect(trusts("Linter", "linter[bot]")).toBe(true);
  expect(trusts("copilot-pull-request-reviewer[bot]", "Copilot")).toBe(true);
  expect(trusts("linter[bot]", "linter-two[bot]")).toBe(false);
});

test("a description closes only the issues of its own repository that follow a keyword", () => {
  const text =
    "Fixes #1, see #2. CLOSES: Acme/Widgets#3, closes acme/other#4, resolved https://host/acme/widgets/issues/5";
  expect(closedIssues(text, "acme/widgets")).toEqual([1, 3, 5]);
});
