import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { z } from "zod";
import { starterConfig } from "../../src/cli/starter.js";
import { configSchema, settingsSchema } from "../../src/config/schema.js";
import { AGENTS } from "../../src/core/model/settings.js";
import { MANUAL } from "../support/manual.js";

/** JSON Schema has no flags: a pattern that ignored letter case would come out as one that does not. */
function refuseFlags({ zodSchema }) {
  for (const { pattern } of (zodSchema._zod.def.checks ?? []).map((check) => check._zod.def)) {
    if (pattern?.flags.replace("u", "")) throw new Error(`${pattern} has a flag. Write it without one.`);
  }
}

function generate(title, validator) {
  // Draft 7 is the one that editors know. An empty file is null.
  const options = { io: "input", target: "draft-7", override: refuseFlags };
  const { $schema, ...rest } = z.toJSONSchema(validator, options);
  return { $schema, title, ...rest, type: ["object", "null"] };
}

const SCHEMAS = {
  "kanbounce.schema.json": generate("kanbounce.yml", configSchema),
  "kanbounce.repo.schema.json": generate(".github/kanbounce.yml", settingsSchema),
};
const ajv = new Ajv({ allowUnionTypes: true });
const [inConfig, inRepoFile] = Object.values(SCHEMAS).map((schema) => {
  const validate = ajv.compile(schema);
  return (yaml) => (validate(parse(yaml)) ? [] : validate.errors);
});

test.each(Object.keys(SCHEMAS))("%s is fresh; to regenerate it, run `npm run docs`", (name) =>
  expect(`${JSON.stringify(SCHEMAS[name], null, 2)}\n`).toMatchFileSnapshot(`../../${name}`),
);

test.each(AGENTS)("what init writes for %s fits, also with its commented keys switched on", (agent) => {
  const written = starterConfig(agent, agent);
  const switchedOn = written.replace(/^( *)# (\w+: )/gm, "$1$2");
  expect(parse(switchedOn).profiles.writer.env).toEqual(["MY_VARIABLE"]);
  expect([...inConfig(written), ...inConfig(switchedOn)]).toEqual([]);
});

test("the manual's examples fit", () => {
  const pages = MANUAL;
  const examples = pages
    .flatMap((page) => new MarkdownIt().parse(readFileSync(page, "utf8"), {}))
    .flatMap(({ info, content }) => (/^ya?ml$/.test(info) ? content : []));
  for (const [{ shape }, errorsIn] of [
    [configSchema, inConfig],
    [settingsSchema, inRepoFile],
  ]) {
    const own = examples.filter((yaml) => Object.keys(parse(yaml) ?? {}).some((key) => key in shape));
    expect(own.length).toBeGreaterThan(0);
    for (const yaml of own) expect(errorsIn(yaml), yaml).toEqual([]);
  }
});

test.each(["", "limits:", "concurrency: '4'", "defaults: { draft: yes, settle: 0, skills: null }"])(
  "the schema takes %j, as the server does",
  (yaml) => {
    expect(configSchema.safeParse(parse(yaml) ?? {}).success).toBe(true);
    expect(inConfig(yaml)).toEqual([]);
  },
);

test.each([
  "profile: {}",
  "concurrency: 0",
  "concurrency: 1.5",
  "profiles: { writer: { agent: claud } }",
  "profiles: { writer: { command: ./agent } }",
  "profiles: { writer: { agent: claude, env: [KEY=secret] } }",
  "defaults: { dispatch_on: [running] }",
  "limits: { usd_per_day: -1 }",
])("the schema refuses %j, as the server does", (yaml) => {
  expect(configSchema.safeParse(parse(yaml)).success).toBe(false);
  expect(inConfig(yaml)).not.toEqual([]);
});

test("a repository's file cannot define a profile", () => {
  expect(inRepoFile("profiles: {}")).toMatchObject([{ params: { additionalProperty: "profiles" } }]);
});
