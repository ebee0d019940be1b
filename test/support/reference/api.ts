import { readFileSync } from "node:fs";
import { EVENTS } from "../../../src/core/model/events.js";
import { commandsBy } from "../../../src/core/rules/commands/table.js";
import { describeEvent } from "../../../src/core/views/narrate.js";
import { openApi, TOKEN } from "../../api/world.js";
import { code, codes, page, table } from "./markdown.js";

const { paths, components } = JSON.parse(readFileSync("docs/openapi.json", "utf8"));
const jsonOf = (part) => part?.content?.["application/json"]?.schema;
const nameOf = (schema) => schema?.$ref?.split("/").at(-1);

function callRow(path, method, { summary, parameters = [], requestBody, responses }) {
  const query = parameters.filter((each) => each.in === "query").map(({ name }) => name);
  const answer = nameOf(jsonOf(responses[200] ?? responses[201]));
  const fields = [...query, ...Object.keys(jsonOf(requestBody)?.properties ?? {})];
  return [
    code(`${method.toUpperCase()} ${path}`),
    codes(fields),
    answer && `[${answer}](#${answer.toLowerCase()})`,
    summary,
  ];
}

function typeOf(schema) {
  if (schema.$ref) return nameOf(schema);
  if (schema.anyOf) return schema.anyOf.map(typeOf).join(" or ");
  if (schema.enum) return schema.enum.map((value) => code(value)).join(", ");
  if (schema.items) return `list of ${typeOf(schema.items)}`;
  if (schema.properties)
    return code(`{${Object.keys(schema.properties).join(", ")}}`) + (schema.type.includes("null") ? " or null" : "");
  return [schema.format ?? schema.type].flat().join(" or ");
}

const fieldTable = ({ properties }) =>
  table(
    ["Field", "Type", "Meaning"],
    Object.entries(properties).map(([name, each]) => [code(name), typeOf(each), each.description]),
  );

/** The two that add to a card's summary show only what they add. */
function schemaSection([name, schema]) {
  const base = { Card: "CardSummary", CommandResult: "Card" }[name];
  const own = Object.entries(schema.properties ?? {}).filter(([field]) => !components.schemas[base]?.properties[field]);
  const about = [schema.description, base && `All of ${base}, and:`].filter(Boolean);
  return [
    `### ${name}`,
    ...about,
    schema.properties ? fieldTable({ properties: Object.fromEntries(own) }) : typeOf(schema),
  ];
}

function eventRow([kind, fields]) {
  const isCard = (field) => ["parent", "on"].includes(field) || (field === "from" && kind.includes("stack"));
  const data = Object.fromEntries(fields.map((field) => [field, isCard(field) ? 3 : field.toUpperCase()]));
  return [code(kind), codes(fields), describeEvent({ kind, data })];
}

export async function api() {
  const isCommand = (path) => commandsBy("operator").some((name) => path === `/api/v1/cards/{id}/${name}`);
  const calls = Object.entries(paths)
    .filter(([path]) => !isCommand(path))
    .flatMap(([path, methods]) => Object.entries(methods).map((call) => callRow(path, ...call)));
  const metrics = await (
    await openApi().app.request("/metrics", { headers: { authorization: `Bearer ${TOKEN}` } })
  ).text();
  return page(
    "API",
    "Calls need `Authorization: Bearer TOKEN`, but for `/healthz`. A body is a JSON object in UTF-8; an unknown field is refused, and `null` leaves an optional one out. [openapi.json](../openapi.json) has the same in OpenAPI 3.1. Calls that it leaves out are the web board's own, and may change in any release.",
    `An error is a [Problem](#problem): ${components.responses.Problem.description}.`,
    table(["Call", "Query or body", "Answer", "What it does"], calls),
    "Each [command on a card](commands.md#on-a-card) is a call too. It answers with a [CommandResult](#commandresult), or for `route` with [Routed](#routed), and takes `if_seq`: the card's `seq` when the caller read it. It takes `idempotency_key` too, as the other calls that act do: see [calls that are sent again](cases.md#calls-that-are-sent-again).",
    "## A new card",
    fieldTable(jsonOf(paths["/api/v1/cards"].post.requestBody)),
    "## Events",
    "The stream begins after `Last-Event-ID` or `after`, or else now, and sends a comment every 15 s. An unnamed event's data is [News](#news). `start` comes first. `reset` says that the reader was over 1,000 events behind, or ahead of a restored board, and must read the cards again. `pauses` has [Pauses](#pauses) when they change, and at the start if there are any.",
    table(["Kind", "Data", "For example"], Object.entries(EVENTS).map(eventRow)),
    "## Metrics",
    table(
      ["Gauge", "Meaning"],
      [...metrics.matchAll(/^# HELP (\S+) (.*)/gm)].map(([, name, help]) => [code(name), help]),
    ),
    "## Answers",
    ...Object.entries(components.schemas).flatMap(schemaSection),
  );
}
