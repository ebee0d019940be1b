import { describe, expect, test } from "vitest";
import { closedIssues, isTrustedBot, paceOf, withoutMailTail } from "../../src/core/words/remarks.js";

const pace = (text, more = {}) =>
  paceOf(text, {
    mode: "all",
    names: ["our-app"],
    requestsChanges: false,
    inReview: false,
    awaitsAnswer: false,
    ...more,
  });

describe("what is feedback", () => {
  test.each([
    "LGTM",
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
    "@teammate could you look too?",
    "Hey @teammate, any thoughts?",
    "cc @teammate",
    "@dependabot rebase",
    "/retest",
    "> Fixed in 1f0c9ab.\n\nThanks!",
    "<!-- a note to self -->",
  ])("%j is not", (text) => expect(pace(text)).toBeNull());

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
  ])("%j is", (text) => expect(pace(text)).toBe("loose"));

  test("a mention of the App, a review and a request for changes are acted on soon", () => {
    expect(pace("@teammate agreed. @Our-App please rename it.")).toBe("directed");
    expect(pace("Rename it.", { inReview: true })).toBe("directed");
    expect(pace("@teammate this is wrong", { requestsChanges: true })).toBe("directed");
  });

  test("with mentions only, loose talk is left alone", () => {
    expect(pace("Rename it.", { mode: "mentions" })).toBeNull();
    expect(pace("Is `@our-app` its name?", { mode: "mentions" })).toBeNull();
    expect(pace("@our-app-two rename it.", { mode: "mentions" })).toBeNull();
    expect(pace("Rename it, @our-app.", { mode: "mentions" })).toBe("directed");
  });

  test("assent answers a question, and thanks do not", () => {
    expect(["OK", "👍", "Thanks!"].map((text) => pace(text, { awaitsAnswer: true }))).toEqual(["loose", "loose", null]);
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
