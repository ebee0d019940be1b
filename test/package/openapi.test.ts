import { readFileSync } from "node:fs";
import { Validator } from "@seriousme/openapi-schema-validator";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test, vi } from "vitest";
import { createApi } from "../../src/api/app.js";
import { openApi, TOKEN } from "../api/world.js";
import { browserScene } from "../server/browser.js";
import { REPO } from "../support/board.js";

vi.mock("../../src/api/app.js", { spy: true });

/** Only the page and the demo call these, so they may change in any release. */
const INTERNAL = /^\w+ \/api\/v1\/(board|connect|demo)(\/|$)/;

const published = readFileSync("docs/openapi.json", "utf8");
const { paths, components } = JSON.parse(published);
const described = Object.entries(paths).flatMap(([path, item]) => Object.keys(item).map((verb) => `${verb} ${path}`));

const ajv = new Ajv2020({ strict: false, formats: { "date-time": (text) => !Number.isNaN(Date.parse(text)) } });

/** Stricter than what is published: a field that the description lacks is an error. */
function errorsOf(schema, value) {
  const close = (_key, part) =>
    part?.type === "object" && part.properties ? { ...part, additionalProperties: false } : part;
  const validate = ajv.compile(JSON.parse(JSON.stringify({ ...schema, components }, close)));
  return validate(value) ? [] : validate.errors;
}

/** Makes calls, and holds each request that is taken and each answer to the description. */
function checkedCaller(send, succeeded = new Set()) {
  return async (route, { id, query = "", body, token = TOKEN } = {}) => {
    const [method, path] = route.split(" ");
    const { requestBody, responses } = paths[path][method];
    const init = { method, body: JSON.stringify(body), headers: { authorization: `Bearer ${token}` } };
    const response = await send(path.replace("{id}", id) + query, init);
    const type = response.headers.get("content-type").split(";")[0];
    const answer = type.endsWith("json") ? await response.json() : await response.text();
    const { content } = response.ok ? responses[response.status] : components.responses.Problem;
    expect(errorsOf(content[type.replace(/^image\/.*/, "image/*")].schema, answer), route).toEqual([]);
    if (response.ok) succeeded.add(route);
    if (response.ok && body) expect(errorsOf(requestBody.content["application/json"].schema, body), route).toEqual([]);
    if (response.ok && !body) expect(requestBody?.required ?? false, route).toBe(false);
    return answer;
  };
}

test("docs/openapi.json is fresh; to regenerate it, run `npm run docs`", async () => {
  const { server } = await browserScene();
  const served = await fetch(`${server.url}/api/v1/openapi.json`, { headers: { authorization: `Bearer ${TOKEN}` } });
  await expect(`${JSON.stringify(await served.json(), null, 2)}\n`).toMatchFileSnapshot("../../docs/openapi.json");
});

test("it is valid OpenAPI 3.1, of valid schemas", async () => {
  const validator = new Validator();
  expect(await validator.validate(JSON.parse(published))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  const schemas = Object.values(components.schemas);
  JSON.parse(published, (key, value) => {
    if (key === "schema") schemas.push(value);
    return value;
  });
  expect(schemas.filter((schema) => !ajv.validateSchema(schema))).toEqual([]);
});

test("it has each public route of the real server, and no other", async () => {
  await browserScene();
  const served = vi
    .mocked(createApi)
    .mock.results.at(-1)
    .value.routes.filter(({ method, path }) => method !== "ALL" && /^\/(api\/v1\/|healthz|metrics)/.test(path))
    .map(({ method, path }) => `${method.toLowerCase()} ${path.replace(/:(\w+)/g, "{$1}")}`);
  expect([...new Set(served)].filter((route) => !INTERNAL.test(route)).sort()).toEqual(described.toSorted());
});

test("the real answer of every call fits it", async () => {
  const { app, board, context } = openApi({ health: () => ({ problems: [], warnings: ["GitHub is slow"] }) });
  const succeeded = new Set();
  const call = checkedCaller((path, init) => app.request(path, init), succeeded);
  const create = (title) => call("post /api/v1/cards", { body: { title, workspace: "scratch", repo: null } });
  const [{ id }, other] = [await create("Greet"), await create("Wave")];
  const act = (name, body, card = id) => call(`post /api/v1/cards/{id}/${name}`, { id: card, body });
  async function work() {
    const { started } = await call("post /api/v1/dispatch");
    const usage = { inputTokens: 10, outputTokens: 5, costUsd: 0.25 };
    board.finishRun(started[0].run, { kind: "finished", result: { summary: "Done" }, work: null, usage });
  }

  await act("link", { parent: `K${id}` }, other.id);
  await work();
  await act("bounce", { feedback: "Louder" });
  await work();
  await act("accept");
  await act("route", { feedback: "Softer" });
  await act("comment", { body: "Noted" });
  await act("assign", { profile: "writer", role: "reviewer" });
  await act("adopt", { url: "https://github.com/acme/widgets/pull/1" });
  await act("schedule", { until: "2999-01-31T09:00:00Z" });
  await act("unblock");
  await act("block", { reason: "Wait." });
  await act("retry");
  await act("steer", { feedback: "Shorter." });
  await act("block", { reason: "Which greeting?" });
  await act("move", { lane: "ready" });
  await act("takeover");
  const said = { cardId: id, kind: "context", why: "praise", author: "teammate", body: "Nice.", at: 0 };
  await act("edit", { priority: 2 });
  await act("promote", { comment: String(context.store.comments.add(said).id) });
  await act("pause");
  await act("resume");
  context.store.repos.put(REPO);
  context.store.board.put({ appOwners: ["acme"] });
  const pull = { number: 1, url: "https://github.com/acme/widgets/pull/1", branch: "k1", state: "open", draft: false };
  context.store.pulls.put({ ...pull, repoId: REPO.id });
  context.store.cards.save({ ...context.store.cards.get(id), needsAllowing: true, repoId: REPO.id, pullNumber: 1 });
  await act("allow", { commit: "always" });
  await act("unlink", { parent: id }, other.id);
  await act("archive", {}, other.id);
  await act("complete");
  await act("undo");

  context.store.outbox.add({ payload: { kind: "comment" }, stream: `K${id}:talk`, priority: 0, at: 0 });
  context.store.outbox.bury(1, "Validation Failed");
  expect((await call("get /api/v1/queue")).stuck).toHaveLength(1);
  expect((await call("get /api/v1/cards/{id}", { id })).feedback).toHaveLength(4);
  expect((await call("get /api/v1/stats", { query: "?days=7" })).total.cost_usd).toBe(0.5);
  await call("get /api/v1/cards/{id}/log", { id });
  await call("get /api/v1/cards/{id}/picture", { id });
  await call("get /api/v1/cards/{id}/diff", { id });
  await call("get /api/v1/cards/{id}/transcript", { id });
  for (const verb of ["pause", "resume", "reload", "queue/retry"]) await call(`post /api/v1/${verb}`);
  for (const job of ["reviews", "adoptions"])
    await call(`post /api/v1/${job}`, { body: { repo: "acme/widgets", pr: 7 } });
  const schedules = [{ name: "weekly", cron: "0 6 * * 1", title: "Tidy", body: "" }];
  context.config = {
    ...context.config,
    defaults: { ...context.config.defaults, schedules },
  };
  context.store.schedules.put({ repoId: REPO.id, name: "weekly", lastAt: 0, cardId: id });
  expect((await call("get /api/v1/schedules")).schedules).toMatchObject([{ last_card: { id } }]);
  for (const path of ["/api/v1/cards", "/healthz", "/metrics"]) await call(`get ${path}`);

  const scene = await browserScene();
  const send = (path, init) => fetch(scene.server.url + path, init);
  await checkedCaller(send, succeeded)("post /api/v1/signin");
  await checkedCaller(send, succeeded)("get /api/v1/openapi.json");
  scene.add();
  const stream = await send("/api/v1/events?after=0", { headers: { authorization: `Bearer ${TOKEN}` } });
  let frames = "";
  for await (const chunk of stream.body.pipeThrough(new TextDecoderStream())) {
    frames += chunk;
    if (/"kind".*\n/.test(frames)) break;
  }
  expect(errorsOf(components.schemas.News, JSON.parse(/^data: (.*"kind".*)/m.exec(frames)[1]))).toEqual([]);
  expect([...succeeded, "get /api/v1/events"].sort()).toEqual(described.toSorted());
});

test("real errors fit it", async () => {
  const { app, add } = openApi({ health: () => ({ problems: ["The disk is full"], warnings: [] }) });
  const call = checkedCaller((path, init) => app.request(path, init));
  const answers = [
    await call("post /api/v1/cards", { body: {} }),
    await call("get /metrics", { token: "wrong" }),
    await call("get /api/v1/cards/{id}", { id: 99 }),
    await call("post /api/v1/cards/{id}/accept", { id: add() }),
    await call("get /healthz"),
  ];
  expect(answers.map(({ status }) => status)).toEqual([400, 401, 404, 409, 503]);
});
