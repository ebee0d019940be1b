import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseAst } from "vitest/node";
import { MOVES } from "../../../src/core/model/lanes.js";
import { page } from "./markdown.js";

/** Where the words that reach GitHub are written. A folder stands for all of its files. */
const SOURCES = {
  "The status, calls and answers": ["github/writing", "github/timeline/unknown-pulls.ts"],
  "Whose turn it is": ["core/rules/cards/turn.ts", "core/rules/runs/phases.ts", "core/views/cautions.ts"],
  "What was checked": ["core/views/evidence.ts", "core/text/noteworthy.ts"],
  "Why a card is held": ["core/rules/holds"],
  "Answers to commands and labels": ["core/intake", "core/rules/commands", "core/door/apply.ts"],
  "Causes and refusals": [
    ...["cards", "evidence", "feedback", "plans", "pulls", "questions", "repos", "runs"].map(
      (name) => `core/rules/${name}`,
    ),
    "github/reading/rules.ts",
  ],
};

/** Their words are for the API, the page or a workflow's log. */
const NOT_POSTED =
  /intake\/workflows\/|repos\/(rights|schedules|pauses)\.ts|commands\/fields\.ts|feedback\/(context|sorting|route)\.ts/;

/** Calls whose words stay on the server, and keys whose values show only on the board. */
const PRIVATE_CALLS = ["Error", "NotYet", "RegExp", "retried", "invalid", "whereTheRestIs"];
const PRIVATE_KEYS = [
  "examples",
  "label",
  "hint",
  "button",
  "opening_issue",
  "claiming",
  "claimed_elsewhere",
  "catching_up",
];
const PRIVATE_NAMES =
  /^(raise|byUnblock|whereTheRestIs|OWN_KINDS|COUNT_REVIEWS|notServed|onCommandLine|LEFT_OUT|describeNetwork|claimForJob|requireLive|noSuchRun|whyNotItsJob)$/;

const filesOf = (source) =>
  statSync(source).isDirectory()
    ? readdirSync(source, { recursive: true })
        .filter((name) => name.endsWith(".ts"))
        .sort()
        .map((name) => join(source, name))
    : [source];

const nameOf = (node) => node?.name ?? node?.property?.name;

function isPrivate(node, parent) {
  if (node.type === "CallExpression" || node.type === "NewExpression")
    return PRIVATE_CALLS.includes(nameOf(node.callee));
  if (node.type === "VariableDeclarator" || node.type === "FunctionDeclaration")
    return PRIVATE_NAMES.test(nameOf(node.id) ?? "");
  if (node.type !== "Property") return node.type === "ImportDeclaration" || node.type.startsWith("TSLiteral");
  const isOverridden = (name) =>
    nameOf(node.key) === name && parent.properties.some(({ key }) => nameOf(key) === "publicAdvice");
  return PRIVATE_KEYS.includes(nameOf(node.key)) || isOverridden("advice");
}

/** A value that is filled in shows as an ellipsis, unless it is a word that is only set as code. */
function filledIn(node) {
  const [inner] = node.arguments ?? [];
  if (nameOf(node) === "ASK_OPERATOR") return "ask whoever runs this board";
  return nameOf(node.callee) === "code" && typeof inner.value === "string" ? `\`${inner.value}\`` : "…";
}

function textOf(node) {
  if (node.type === "Literal") return typeof node.value === "string" ? node.value : "";
  if (node.type !== "TemplateLiteral") return "";
  return node.quasis
    .map(({ value }, at) => value.cooked + (node.expressions[at] ? filledIn(node.expressions[at]) : ""))
    .join("");
}

/** Keys, paths and queries are told from words for people by having no two words in a row, and no capital and full stop. */
const isProse = (text) =>
  /[a-z']{2}[,.:]? [a-z…`]|^[A-Z][a-z]+\.$|… [a-z]{2}/.test(text) &&
  !/^(query|mutation) \(|^\/kanban \w+$|:…|…:\w/.test(text) &&
  !Object.hasOwn(MOVES, text);

function textsIn(node, parent) {
  if (Array.isArray(node)) return node.flatMap((each) => textsIn(each, parent));
  if (typeof node?.type !== "string" || isPrivate(node, parent)) return [];
  const text = textOf(node).replace(/\s+/g, " ").trim();
  return [...(isProse(text) ? [text] : []), ...Object.values(node).flatMap((child) => textsIn(child, node))];
}

/** By heading, each text in the order of its source. */
export function postedTexts() {
  const taken = new Set();
  const isNew = (each) => !taken.has(each) && taken.add(each);
  return Object.entries(SOURCES).map(([heading, sources]) => {
    const files = sources.flatMap((source) => filesOf(join("src", source))).filter((file) => !NOT_POSTED.test(file));
    const texts = files.filter(isNew).flatMap((file) => textsIn(parseAst(readFileSync(file, "utf8"), { lang: "ts" })));
    return [heading, texts.filter(isNew)];
  });
}

export const messages = () =>
  page(
    "What the App posts",
    "These are the sentences, and the parts of sentences, from which the App makes its comments, reviews and checks. An ellipsis stands for what is filled in. Some causes show only on the board. An agent's own words, and what git, GitHub or a program says of a failure, are quoted beside them.",
    ...postedTexts().flatMap(([heading, texts]) => [`## ${heading}`, ["````text", ...texts, "````"].join("\n")]),
  );
