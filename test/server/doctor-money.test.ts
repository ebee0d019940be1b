import { expect, test } from "vitest";
import { parseConfig } from "../../src/config/file.js";
import { checkMoney } from "../../src/server/doctor/money.js";

const findings = (writer, limits) =>
  checkMoney({ settings: { config: parseConfig({ profiles: { writer }, limits }, "/") } });

test.each([
  [{ agent: "claude", model: "newest" }, "ok", "is told what is left"],
  [{ agent: "codex" }, "ok", "takes no budget"],
  [{ agent: "codex", model: "gpt-5" }, "ok", "list price of gpt-5"],
  [{ agent: "codex", model: "home-made" }, "warn", "usd_per_day cannot see it: the price of home-made is not known"],
  [{ agent: "gemini", model: "flash" }, "ok", "list price"],
  [{ agent: "opencode", model: "openai/gpt-5" }, "ok", "list price"],
  [{ agent: "opencode" }, "warn", "it names no model"],
  [{ agent: "acp", command: ["agent"] }, "warn", "unless its program reports dollars"],
  [{ command: ["agent"] }, "warn", "an agent of your own"],
])("doctor says whether a limit sees %j", async (writer, status, words) => {
  expect(await findings(writer, { usd_per_day: 25 })).toMatchObject([
    { status, detail: expect.stringContaining(words) },
  ]);
  expect(await findings(writer, {})).toEqual([]);
});
