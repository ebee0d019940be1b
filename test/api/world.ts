import { join } from "node:path";
import { onTestFinished } from "vitest";
import { createApi } from "../../src/api/app.js";
import { parseConfig } from "../../src/config/file.js";
import { Board } from "../../src/core/board/board.js";
import { dispatchPass, reportPass } from "../../src/core/board/dispatch-pass.js";
import { systemClock } from "../../src/core/tools/clock.js";
import { refusal } from "../../src/core/tools/errors.js";
import { localHost } from "../../src/dispatch/host.js";
import { readLog, readTranscript } from "../../src/server/log-reader.js";
import { openStore } from "../../src/store/sqlite.js";
import { folderWith } from "../config/scratch.js";
import { tallyIn } from "../support/tally.js";

export const TOKEN = "the-token";

/** The API over a real board, on which runs are claimed and no agent starts. */
export function openApi(overrides = {}) {
  const folder = folderWith();
  const profile = { command: ["true"], sandbox: "none" };
  const config = parseConfig(
    { profiles: { writer: profile, critic: profile }, defaults: { author: "writer", reviewer: "critic" } },
    folder,
  );
  const context = { store: openStore(join(folder, "board.db")), clock: systemClock, config, host: localHost() };
  onTestFinished(() => context.store.close());
  const board = new Board(context);
  const logged = [];
  const adopted = [];
  const app = createApi({
    context,
    token: TOKEN,
    tally: tallyIn(context.store),
    dispatchOnce: () => reportPass(context, dispatchPass(context).claims),
    reload: () => ({ changed: ["profiles"], needs_restart: ["PORT"] }),
    resolveRepo: (name) => Promise.reject(refusal(`GitHub knows no ${name}.`)),
    async adopt(_by, id, url) {
      adopted.push([id, url]);
      return { result: "done", message: "Adopted." };
    },
    review: async () => board.createTask({ title: "Review", workspace: "scratch" }).id,
    adoptPull: async () => board.createTask({ title: "Adopt", workspace: "scratch" }).id,
    readLog: (place) => readLog(folder, place),
    readTranscript: (place) => readTranscript(folder, place),
    readPicture: async () => Buffer.from("GIF89a"),
    doingNow: () => null,
    health: () => ({ problems: [], warnings: [] }),
    quotas: () => [],
    logError: (error) => logged.push(error),
    ...overrides,
  });
  const send = (path, init = {}) =>
    app.request(`/api/v1${path}`, { ...init, headers: { authorization: `Bearer ${TOKEN}`, ...init.headers } });
  const read = async (response) => ({ status: response.status, body: await response.json() });
  const raw = (body) => (typeof body === "object" && !Buffer.isBuffer(body) ? JSON.stringify(body) : body);
  return {
    ...{ app, board, context, folder, logged, adopted, send },
    get: async (path) => read(await send(path)),
    post: async (path, body) => read(await send(path, { method: "POST", body: raw(body) })),
    add: (task = {}) => board.createTask({ title: "Greet", workspace: "scratch", ...task }).id,
  };
}
