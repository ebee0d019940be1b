import { readFileSync } from "node:fs";
import { z } from "zod";
import { parseConfig } from "../../../src/config/file.js";
import { configSchema } from "../../../src/config/schema.js";
import { LIMITS, megabytes } from "../../../src/core/tools/limits.js";
import { resultSchema } from "../../../src/runner/agent/result.js";
import { code, page, table } from "./markdown.js";

/** The keys of a mapping, however it is wrapped as optional, as a list or by name. */
function keysOf(schema) {
  if (schema.properties) return schema.properties;
  return [...(schema.anyOf ?? []), schema.items, schema.additionalProperties].filter(Boolean).map(keysOf).find(Boolean);
}

const meaningOf = (schema) => schema.description ?? schema.anyOf?.map(meaningOf).find(Boolean);

function keyTable(keys, defaults = {}) {
  const rows = Object.entries(keys).map(([name, schema]) => {
    const value = defaults[name] ?? schema.default ?? null;
    if (!meaningOf(schema)) throw new Error(`${name} has no description.`);
    return [
      code(name),
      value === null ? "" : code(typeof value === "object" ? JSON.stringify(value) : value),
      meaningOf(schema),
    ];
  });
  return table(["Key", "Default", "Meaning"], rows);
}

function limitRow([name, value]) {
  const words = name.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return name.endsWith("Bytes")
    ? [words.replace(" bytes", ""), megabytes(value)]
    : [words, value.toLocaleString("en-US")];
}

export function settings() {
  const top = z.toJSONSchema(configSchema, { io: "input" }).properties;
  const defaults = keysOf(top.defaults);
  return page(
    "Settings",
    "## kanbounce.yml",
    "It is YAML or JSON. Unknown and duplicate keys are errors. A duration needs a unit, as in `90s` or `1h 30m`, and is at most 24 days. For completion in an editor, name [kanbounce.schema.json](../../kanbounce.schema.json) in a first line `# yaml-language-server: $schema=PATH`.",
    keyTable(top),
    "### A profile",
    "Paths are relative to the file's folder. Arguments are passed as written, and the agent starts in its checkout, so give a script's absolute path, and its folder in `reads`.",
    keyTable(keysOf(top.profiles)),
    "### defaults",
    "A repository's `.github/kanbounce.yml`, on its default branch, has these keys at its top level ([schema](../../kanbounce.repo.schema.json)). It can choose profiles, and never define one. With only one profile, that is the author.",
    keyTable(defaults, parseConfig({}, ".").defaults),
    "### A schedule",
    keyTable(keysOf(defaults.schedules)),
    "### A service",
    keyTable(keysOf(defaults.services)),
    "### limits",
    keyTable(keysOf(top.limits)),
    "## Environment",
    `\`\`\`ini\n${readFileSync(".env.example", "utf8")}\`\`\``,
    "## An agent's result file",
    table(
      ["Key", "Meaning"],
      Object.entries(resultSchema.shape).map(([name, { description }]) => [code(name), description]),
    ),
    "## Fixed limits",
    table(["What", "At most"], Object.entries(LIMITS).map(limitRow)),
  );
}
